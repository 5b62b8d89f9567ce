#include "runtime/world/actor_table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/core/float_filter.hpp"

namespace sightline::inline world {

ActorTable::ActorTable(const Policy& policy, const CompiledPolicy& roles, const Navmesh* navmesh)
    : roles_(&roles), teams_(policy), tracks_(policy.tick_rate, roles, navmesh) {}

void ActorTable::admit(ActorId actor, const ActorState& state) {
  members_[actor] = {.kind = state.spec.kind, .serial = state.serial};
  has_clues_ = has_clues_ || is_clue(actor);
  measure(actor, state.spec.body);
  active_.push_back(actor);
}

void ActorTable::reshape(ActorId actor, const ActorState& state) {
  if (actor >= size() || members_[actor].serial != state.serial) return;  // Yet to be admitted.
  measure(actor, state.spec.body);
  wake_all();
}

void ActorTable::measure(ActorId actor, const Body& body) {
  tracks_.admit(actor, body);
  widest_girth_ = std::max(widest_girth_, tracks_.shape(actor).girth);
  widest_radius_ = std::max(widest_radius_, tracks_.shape(actor).radius);
}

void ActorTable::refresh(ActorId actor, const ActorState& state) {
  Member& member = members_[actor];
  const ActorSpec& spec = state.spec;
  member.role = spec.archetype ? &roles_->by_archetype[*spec.archetype] : nullptr;
  member.team = teams_.id(spec.team);
  member.presence = state.presence;
  if (member.role != nullptr && member.role->archetype->needs_navmesh()) tracks_.start_locating();
}

void ActorTable::take_stances(const SimulationState& state) {
  for (const ActorId actor : active_) {
    const ActorState& now = state.actors[actor];
    if (now.stance == tracks_.shape(actor).stance) continue;
    tracks_.take_stance(actor, now.spec.body, now.stance);
  }
}

void ActorTable::enrol(const SimulationState& state) {
  members_.resize(state.actors.size());
  name_ranks_.resize(size());

  // An id is never given out again before a tick has seen it vacant.
  std::erase_if(active_, [&](ActorId actor) { return state.actors[actor].removed; });
  for (ActorId actor = 0; actor < size(); ++actor) {
    const ActorState& now = state.actors[actor];
    if (!now.removed && now.serial != members_[actor].serial) admit(actor, now);
  }
  // Teams that died out would otherwise pile up in a game that gives each actor its own.
  if (teams_.unruled_count() > 2 * size()) teams_.drop_unruled();
  for (const ActorId actor : active_) refresh(actor, state.actors[actor]);
  take_stances(state);
  std::sort(active_.begin(), active_.end(), [&](ActorId a, ActorId b) {
    return state.actors[a].spec.name < state.actors[b].spec.name;
  });
  for (std::uint32_t rank = 0; rank < active_.size(); ++rank) name_ranks_[active_[rank]] = rank;
  regrid_wanted_ = true;
}

void ActorTable::move(std::span<const Instant> pose_times, PoseSource* source,
                      SimulationState& state, Workers& workers) {
  const auto any_needs = [&](bool Needs::* need) {
    return std::any_of(needs_.begin(), needs_.end(),
                       [&](const Needs& needs) { return needs.*need; });
  };
  if (any_needs(&Needs::reset_odometers)) {
    tracks_.reset_odometers();
    wake_all();
  }
  tracks_.begin_batch(pose_times.size());
  needs_.resize(workers.thread_count());
  workers.run(needs_.size(), [&](std::size_t share) {
    Needs needs;
    for (const ActorId actor : share_of(active_, share, needs_.size())) {
      tracks_.lay(actor, pose_times, source, state);
      needs.reset_odometers = needs.reset_odometers || tracks_.is_near_overflow(actor);
      for (std::size_t step = 0; step < pose_times.size() && !needs.regrid; ++step) {
        needs.regrid = strays(actor, step);
      }
    }
    needs_[share] = needs;
  });
  state.last_pose_time = pose_times.back();
  regrid_wanted_ = regrid_wanted_ || any_needs(&Needs::regrid);
}

BroadPhaseSpan ActorTable::begin_leg(std::size_t step) {
  BroadPhaseSpan leg{step, tracks_.steps(), regrid_wanted_, std::exchange(wake_wanted_, false)};
  if (leg.regridded) {
    leg.end = anchor_all(step);
    regrid();
  }
  regrid_wanted_ = leg.end < tracks_.steps();
  return leg;
}

bool ActorTable::strays(ActorId actor, std::size_t step) const {
  constexpr auto surely_leashed = static_cast<double>(leash.count - 1);
  return rough_squared_length(tracks_.feet(actor, step) - members_[actor].anchor) >
         surely_leashed * surely_leashed;
}

// Returns the first step on which someone strays again.
std::size_t ActorTable::anchor_all(std::size_t step) {
  std::size_t end = tracks_.steps();
  for (const ActorId actor : active_) {
    members_[actor].anchor = tracks_.feet(actor, step);
    // The odometer spares most actors the search.
    const Millimetres travel{tracks_.travel(actor, end - 1) - tracks_.travel(actor, step)};
    if (to_micrometres(travel) < leash) continue;
    for (std::size_t later = step + 1; later < end; ++later) {
      if (strays(actor, later)) end = later;
    }
  }
  return end;
}

void ActorTable::regrid() {
  grid_.clear();
  for (const ActorId actor : active_) {
    if (is_solid(actor)) grid_.add(actor, members_[actor].team, members_[actor].anchor);
  }
  grid_.sort();
  observers_.clear();
  for (const ActorId actor : active_) {
    if (role(actor) != nullptr) observers_.push_back(actor);
  }
  // Row by row down stripes of 67 m, so that a row finds the last one's ground still in the cache.
  const auto turn = [&](ActorId actor) {
    const Point at = members_[actor].anchor;
    return std::tuple(at.x >> 26, at.z >> 24, at.x, actor);
  };
  std::sort(observers_.begin(), observers_.end(),
            [&](ActorId a, ActorId b) { return turn(a) < turn(b); });
}

}  // namespace sightline::inline world
