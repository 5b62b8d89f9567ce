// The part of Observer that prepares its turn.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "runtime/world/observer.hpp"

namespace sightline::inline world {

void Observer::prefetch_self(const ObserverState& state) const {
  const auto* first = reinterpret_cast<const std::byte*>(this);
  prefetch(std::span(first, reinterpret_cast<const std::byte*>(&inbox_)));
  prefetch_start(&state.sightings);
  prefetch_start(&state.memory.pairs);
}

void Observer::prefetch_trackers(const ObserverState& state, const TickContext& context) const {
  prefetch(std::span(trackers_));
  prefetch(std::span(state.sightings));
  prefetch_start(within_reach_.data());
  context.poses().prefetch_body(id_);
  primary_.prefetch_limits();
  if (has_mail_) prefetch(std::span(&inbox_, 1));
}

void Observer::prefetch_lists(const ObserverState& state, const TickContext& context) {
  const CompiledArchetype& compiled = *context.actor_table.compiled(id_);
  const bool is_active = context.actor_table.is_active(id_);
  samples_gains_ = false;
  for (std::size_t sight = 0; sight < trackers_.size(); ++sight) {
    trackers_[sight].set_samples(is_active &&
                                 clock_.age(compiled.sights[sight], context.now).count == 0);
    if (!trackers_[sight].samples()) continue;
    prefetch(std::as_const(trackers_[sight]).neighbours().all());
    prefetch(std::span(state.sightings[sight]));
    samples_gains_ = samples_gains_ || compiled.sights[sight].is_graded;
  }
  if (has_mail_) prefetch_start(inbox_.newly_near.data());
}

void Observer::find_awake(ObserverState& state, const TickContext& context,
                          WorkerScratch& scratch) {
  if (deadline_.count == 0) state.memory.summarize();
  if (has_mail_) update_neighbours(state, context, scratch);
  const CompiledArchetype& compiled = *context.actor_table.compiled(id_);
  for (std::size_t sight = 0; sight < trackers_.size(); ++sight) {
    if (!trackers_[sight].samples()) continue;
    if (compiled.sights[sight].follows_alertness) {
      if (!alertness_) alertness_ = state.memory.alertness();
      trackers_[sight].set_works(holds_at(compiled.sights[sight].policy->when, *alertness_));
    }
    trackers_[sight].find_awake(id_, context.poses(), scratch);
  }
  if (samples_gains_ || deadline_ <= context.now || (has_mail_ && !inbox_.alerts.empty()))
    prefetch(std::span(std::as_const(state.memory.summaries)));
}

void Observer::prefetch_reads(const ObserverState& state, const TickContext& context,
                              const WorkerScratch& scratch) const {
  const PerceptionMemory& memory = state.memory;
  if (samples_gains_ || deadline_ <= context.now) {
    for (std::size_t index = 0; index < memory.summaries.size(); ++index) {
      const PairSummary& summary = memory.summaries[index];
      if ((samples_gains_ && summary.fills) || summary.deadline <= context.now)
        prefetch(std::span(memory.pairs).subspan(index, 1));
    }
  }
  const Collision* collision = context.scene_query.level().collision.get();
  if (collision == nullptr) return;
  for (const SightTracker& tracker : trackers_) {
    if (tracker.samples()) tracker.prefetch_lines(*collision, scratch);
  }
}

void Observer::update_neighbours(const ObserverState& state, const TickContext& context,
                                 WorkerScratch& scratch) {
  const BroadPhase& broad_phase = context.broad_phase;
  const CompiledArchetype& compiled = *context.actor_table.compiled(id_);
  for (std::size_t sight = 0; sight < trackers_.size(); ++sight) {
    trackers_[sight].neighbours().update(id_, broad_phase.radius_of(compiled.sights[sight]), inbox_,
                                         state.sightings[sight], context, scratch);
  }
  if (inbox_.wakes_all) primary_.wake();
  if (!compiled.archetype->touch) return;

  const Micrometres radius = broad_phase.touch_radius();
  if (inbox_.moved) {
    within_reach_.clear();
    broad_phase.find_targets(id_, radius, within_reach_);
    return;
  }
  for (const ActorId other : inbox_.newly_near) {
    if (!broad_phase.are_within(id_, other, radius)) continue;
    std::erase_if(within_reach_, [&](ActorId known) {
      return known == other || !broad_phase.are_within(id_, known, radius);
    });
    within_reach_.push_back(other);
  }
}

}  // namespace sightline::inline world
