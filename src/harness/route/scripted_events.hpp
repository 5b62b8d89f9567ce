// What a scenario schedules that concerns one target, wherever it is.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline route {

// Exactly one of the three is set.
struct ScriptedEvent {
  Ticks tick;
  const RepeatedNoise* noise = nullptr;  // That the target makes.
  std::string_view kind;                 // Of the noise; empty if no ring lists it.
  const Damage* damage = nullptr;        // That the target does.
  ActorId forgetter = nobody;            // Of the target.
};

// The scenario must outlive it.
class ScriptedEvents {
 public:
  ScriptedEvents(const Scenario& scenario, ActorId target);

  std::span<const ScriptedEvent> on(Ticks tick) const;

 private:
  std::vector<ScriptedEvent> events_;  // By tick.
};

}  // namespace sightline::inline route
