#include "runtime/world/actor_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sightline::inline world {

ActorTable::ActorTable(const Policy& policy, const CompiledPolicy& compiled_policy,
                       const SceneQuery& scene_query)
    : compiled_policy_(&compiled_policy),
      teams_(policy),
      pose_buffer_(policy.tick_rate, compiled_policy, scene_query) {}

void ActorTable::set_teams(Teams teams, const SimulationState& state) {
  teams_ = std::move(teams);
  changed_.clear();
  for (ActorId actor = 0; actor < state.actors.size(); ++actor) note_change(actor);
}

std::span<const ActorId> ActorTable::sync(const SimulationState& state) {
  synced_.clear();
  if (!changed_.empty()) {
    std::sort(changed_.begin(), changed_.end());
    synced_.assign(changed_.begin(), std::unique(changed_.begin(), changed_.end()));
    changed_.clear();
    members_.resize(state.actors.size());
    name_ranks_.resize(size());
    pose_buffer_.resize(size());
    // So that later changes take no memory.
    changed_.reserve(std::bit_ceil(2 * size()));
    synced_.reserve(std::bit_ceil(size()));

    // Teams that died out would otherwise pile up in a game that gives each actor its own.
    if (teams_.unruled_count() > 2 * size()) {
      teams_.drop_unruled();
      for (const ActorId actor : by_name_)
        members_[actor].team = teams_.id(state.actors[actor].spec.team);
    }
    // An id is never given out again before a tick has seen it vacant.
    const auto is_removed = [&](ActorId actor) { return state.actors[actor].removed; };
    if (std::any_of(synced_.begin(), synced_.end(), is_removed))
      std::erase_if(by_name_, is_removed);
    const std::size_t sorted = by_name_.size();
    for (const ActorId actor : synced_) refresh(actor, state.actors[actor]);
    if (by_name_.size() > sorted) rank_names(sorted, state);
  }
  if (std::exchange(stances_changed_, false)) take_stances(state);
  return synced_;
}

void ActorTable::refresh(ActorId actor, const ActorState& state) {
  if (state.removed) {
    members_[actor] = {};
    return;
  }
  if (!lives(actor)) {
    by_name_.push_back(actor);
    pose_buffer_.set_body(actor, state.spec.body);
  }
  const ActorSpec& spec = state.spec;
  members_[actor] = {spec.archetype ? &compiled_policy_->by_archetype[*spec.archetype] : nullptr,
                     teams_.id(spec.team), state.presence, spec.kind, true};
  if (compiled(actor) != nullptr && compiled(actor)->archetype->needs_navmesh())
    pose_buffer_.start_locating();

  pose_buffer_.take_stance(actor, spec.body, state.stance);
  widest_extent_ = std::max(widest_extent_, pose_buffer_.shape(actor).xz_extent);
  widest_lean_ = std::max(widest_lean_, pose_buffer_.shape(actor).widest_lean);
  widest_radius_ = std::max(widest_radius_, pose_buffer_.shape(actor).radius);
}

void ActorTable::take_stances(const SimulationState& state) {
  for (const ActorId actor : by_name_) {
    const ActorState& now = state.actors[actor];
    if (now.stance == pose_buffer_.shape(actor).stance) continue;
    pose_buffer_.take_stance(actor, now.spec.body, now.stance);
  }
}

// The first so many are in order already.
void ActorTable::rank_names(std::size_t sorted, const SimulationState& state) {
  const auto precedes = [&](ActorId a, ActorId b) {
    return state.actors[a].spec.name < state.actors[b].spec.name;
  };
  const auto added = by_name_.begin() + static_cast<std::ptrdiff_t>(sorted);
  std::sort(added, by_name_.end(), precedes);
  std::inplace_merge(by_name_.begin(), added, by_name_.end(), precedes);
  for (std::uint32_t rank = 0; rank < by_name_.size(); ++rank) name_ranks_[by_name_[rank]] = rank;
}

}  // namespace sightline::inline world
