// One observer's tick: senses, then awareness, then the alerts that it sends.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/world/alert_post.hpp"
#include "runtime/world/observer_state.hpp"
#include "runtime/world/primary_tracker.hpp"
#include "runtime/world/sight_tracker.hpp"

namespace sightline::inline world {

// Its archetype has `hearing`.
Listener listener_of(ActorId observer, const PerceptionMemory& memory, const TickContext& context);

// Holds only cache. It writes only its own state and the scratch, so observers may run in any order
// and side by side.
class alignas(64) Observer {
 public:
  Observer(ActorId id, std::size_t sight_count, SampleClock clock = {});

  void reserve(std::size_t count);
  SampleClock clock() const { return clock_; }
  void set_clock(SampleClock clock) { clock_ = clock; }
  // For putting something in.
  Inbox& inbox() {
    has_mail_ = true;
    return inbox_;
  }

  // A crowd's tick mostly waits for memory. So an observer's turn comes in stages, each of which
  // asks for what the next will read, and other observers have their stages in between.
  void prefetch_self(const ObserverState& state) const;
  void prefetch_trackers(const ObserverState& state, const TickContext& context) const;
  void prefetch_lists(const ObserverState& state, const TickContext& context);
  void find_awake(ObserverState& state, const TickContext& context, WorkerScratch& scratch);
  void prefetch_reads(const ObserverState& state, const TickContext& context,
                      const WorkerScratch& scratch) const;
  void run(ObserverState& state, const TickContext& context, WorkerScratch& scratch);

  // Call after changing the state between ticks, which must have caught up before.
  void wake_pairs(ObserverState& state);
  // Call when a pair leaves detected between ticks, which may narrow the cones.
  void wake(ActorId target);

 private:
  // observer_stages.cpp
  void update_neighbours(const ObserverState& state, const TickContext& context,
                         WorkerScratch& scratch);

  // observer.cpp
  void change_gains(const SightTurn& turn);
  void add_due_pairs(const SightTurn& turn);
  void step_stimulated(std::span<const Alert> arrivals, const SightTurn& turn,
                       const ObserverTick& tick);
  void finish_events(std::size_t first, const SightTurn& turn);
  void choose_primary(const SightTurn& turn, const ObserverTick& tick);

  // observer_senses.cpp
  PairStimulus& stimulus_of(ActorId target, const SightTurn& turn) const;
  void sense_noises(const SightTurn& turn) const;
  void sense_touch(const SightTurn& turn) const;
  void sense_damage(const SightTurn& turn);

  ActorId id_;
  SampleClock clock_;
  bool has_mail_ = false;
  bool samples_gains_ = false;  // A graded sight samples on this tick.
  std::optional<State> alertness_;
  Ticks deadline_;  // No pair's is earlier, nor the end of a wind-up.
  std::vector<SightTracker> trackers_;
  std::vector<ActorId> within_reach_;  // The targets that it may touch.
  PrimaryTracker primary_;
  View view_;
  Inbox inbox_;  // Last, since most ticks do not read it.
};

}  // namespace sightline::inline world
