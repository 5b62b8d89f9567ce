// One observer's tick: senses, then awareness, then the alerts that it sends.
#pragma once

#include <vector>

#include "runtime/world/sight_tracker.hpp"

namespace sightline::inline world {

// Whether an alert that is sent now goes to an actor, or else the first reason why not. The
// receiver must also form a pair with the alert's target.
enum class AlertReach : std::uint8_t {
  reaches,
  not_friendly,
  inactive,
  other_channel,
  out_of_range,
  muffled
};

// The sender's archetype has `alerts`.
AlertReach alert_reach(ActorId sender, ActorId receiver, const TickContext& context);

// Its archetype has `hearing`.
Listener listener_of(ActorId observer, const PerceptionMemory& memory, const TickContext& context);

// Writes only its own state and the scratch, so observers may run in any order and side by side.
class Observer {
 public:
  Observer(ActorId id, std::size_t sight_count);

  void reserve(std::size_t count);
  Inbox& inbox() { return inbox_; }

  // An observer's memory is three pointers deep, so it is asked for over the three turns before its
  // own.
  static constexpr std::size_t prefetch_turns = 3;
  void prefetch_memory(const ObserverState& state, std::size_t turns_before) const;

  void begin_span(const BroadPhaseSpan& span, const ObserverState& state,
                  const ActorTable& actor_table, WorkerScratch& scratch);
  void run(ObserverState& state, const TickContext& context, WorkerScratch& scratch);

  // Call when a pair enters or leaves detected, which may resize the cones.
  void wake(ActorId target);
  void wake_all();

 private:
  void sense_noises(std::span<const std::uint32_t> sounds, const PerceptionMemory& memory,
                    const TickContext& context, WorkerScratch& scratch) const;
  void sense_touch(ObserverState& state, const TickContext& context, WorkerScratch& scratch) const;
  void sense_damage(std::span<PendingDamage> damage, const TickContext& context,
                    WorkerScratch& scratch) const;
  void post_alerts(const TickContext& context, WorkerScratch& scratch) const;
  void finish_events(std::size_t first, const TickContext& context, WorkerScratch& scratch);

  ActorId id_;
  std::vector<SightTracker> trackers_;
  View view_;
  Inbox inbox_;
};

}  // namespace sightline::inline world
