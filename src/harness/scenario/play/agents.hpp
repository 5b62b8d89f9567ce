#pragma once

#include <algorithm>
#include <memory>

#include "harness/scenario/scenario.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline scenario {

// The behavior system of a scenario that has behaviour, over a simulation that holds its actors.
inline std::unique_ptr<BehaviorSystem> make_behavior_system(const Scenario& scenario,
                                                            Simulation& simulation) {
  const BehaviorScript& script = *scenario.behavior;
  auto behavior_system = std::make_unique<BehaviorSystem>(simulation, script.registry);
  behavior_system->add_world_tags(script.world_tags);
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    behavior_system->add_agent(actor, script.agents.at(actor));
  }
  for (const BehaviorCue& cue : script.cues) behavior_system->report(cue);
  return behavior_system;
}

// Tells the behavior system of the scripted jumps between two readings of the poses.
inline void report_jumps(const Scenario& scenario, Instant last, Instant now,
                         BehaviorSystem& behavior_system) {
  const auto jumps = [&](const auto& channel) {
    const auto first_after = [&](Instant time) {
      return std::ranges::partition_point(
          channel, [&](const auto& key) { return scenario.tick_rate().instant(key.time) <= time; });
    };
    return std::any_of(first_after(last), first_after(now),
                       [](const auto& key) { return key.jump; });
  };
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    if (behavior_system.drives(actor)) continue;
    if (jumps(scenario.actors[actor].motion.position)) behavior_system.mark_teleport(actor);
    if (jumps(scenario.actors[actor].motion.facing)) behavior_system.mark_snap_turn(actor);
  }
}

}  // namespace sightline::inline scenario
