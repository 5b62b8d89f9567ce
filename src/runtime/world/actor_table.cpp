#include "runtime/world/actor_table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/core/float_filter.hpp"

namespace sightline::inline world {

ActorTable::ActorTable(const Policy& policy, const CompiledPolicy& compiled_policy,
                       const Navmesh* navmesh)
    : compiled_policy_(&compiled_policy),
      teams_(policy),
      pose_buffer_(policy.tick_rate, compiled_policy, navmesh) {}

void ActorTable::add(ActorId actor, const ActorState& state) {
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
  pose_buffer_.set_body(actor, body);
  widest_extent_ = std::max(widest_extent_, pose_buffer_.shape(actor).xz_extent);
  widest_radius_ = std::max(widest_radius_, pose_buffer_.shape(actor).radius);
}

void ActorTable::refresh(ActorId actor, const ActorState& state) {
  Member& member = members_[actor];
  const ActorSpec& spec = state.spec;
  member.compiled = spec.archetype ? &compiled_policy_->by_archetype[*spec.archetype] : nullptr;
  member.team = teams_.id(spec.team);
  member.presence = state.presence;
  if (member.compiled != nullptr && member.compiled->archetype->needs_navmesh())
    pose_buffer_.start_locating();
}

void ActorTable::take_stances(const SimulationState& state) {
  for (const ActorId actor : active_) {
    const ActorState& now = state.actors[actor];
    if (now.stance == pose_buffer_.shape(actor).stance) continue;
    pose_buffer_.take_stance(actor, now.spec.body, now.stance);
  }
}

void ActorTable::sync(const SimulationState& state) {
  members_.resize(state.actors.size());
  name_ranks_.resize(size());

  // An id is never given out again before a tick has seen it vacant.
  std::erase_if(active_, [&](ActorId actor) { return state.actors[actor].removed; });
  for (ActorId actor = 0; actor < size(); ++actor) {
    const ActorState& now = state.actors[actor];
    if (!now.removed && now.serial != members_[actor].serial) add(actor, now);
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
  const auto any_flag = [&](bool MoveFlags::* flag) {
    return std::any_of(move_flags_.begin(), move_flags_.end(),
                       [&](const MoveFlags& flags) { return flags.*flag; });
  };
  if (any_flag(&MoveFlags::reset_odometers)) {
    pose_buffer_.reset_odometers();
    wake_all();
  }
  pose_buffer_.begin_batch(pose_times.size());
  move_flags_.resize(workers.thread_count());
  workers.run(move_flags_.size(), [&](std::size_t share) {
    MoveFlags flags;
    for (const ActorId actor : share_of(active_, share, move_flags_.size())) {
      pose_buffer_.fill(actor, pose_times, source, state);
      flags.reset_odometers = flags.reset_odometers || pose_buffer_.is_near_overflow(actor);
      for (std::size_t step = 0; step < pose_times.size() && !flags.regrid; ++step) {
        flags.regrid = leaves_margin(actor, step);
      }
    }
    move_flags_[share] = flags;
  });
  state.last_pose_time = pose_times.back();
  regrid_wanted_ = regrid_wanted_ || any_flag(&MoveFlags::regrid);
}

BroadPhaseSpan ActorTable::begin_span(std::size_t step) {
  BroadPhaseSpan span{step, pose_buffer_.steps(), regrid_wanted_,
                      std::exchange(wake_wanted_, false)};
  if (span.regridded) {
    span.end = anchor_all(step);
    regrid();
  }
  regrid_wanted_ = span.end < pose_buffer_.steps();
  return span;
}

bool ActorTable::leaves_margin(ActorId actor, std::size_t step) const {
  constexpr auto surely_inside = static_cast<double>(margin.count - 1);
  return approx_squared_length(pose_buffer_.feet(actor, step) - members_[actor].anchor) >
         surely_inside * surely_inside;
}

// Returns the first step on which someone strays again.
std::size_t ActorTable::anchor_all(std::size_t step) {
  std::size_t end = pose_buffer_.steps();
  for (const ActorId actor : active_) {
    members_[actor].anchor = pose_buffer_.feet(actor, step);
    // The odometer spares most actors the search.
    const Millimetres travel{pose_buffer_.travel(actor, end - 1) -
                             pose_buffer_.travel(actor, step)};
    if (to_micrometres(travel) < margin) continue;
    for (std::size_t later = step + 1; later < end; ++later) {
      if (leaves_margin(actor, later)) end = later;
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
    if (compiled(actor) != nullptr) observers_.push_back(actor);
  }
  // Row by row down stripes of 67 m, so that a row finds the last one's ground still in the cache.
  const auto visit_order = [&](ActorId actor) {
    const Point at = members_[actor].anchor;
    return std::tuple(at.x >> 26, at.z >> 24, at.x, actor);
  };
  std::sort(observers_.begin(), observers_.end(),
            [&](ActorId a, ActorId b) { return visit_order(a) < visit_order(b); });
}

}  // namespace sightline::inline world
