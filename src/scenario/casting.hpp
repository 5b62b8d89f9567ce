#pragma once

#include <algorithm>
#include <memory>

#include "runtime/troupe/troupe.hpp"
#include "scenario/scenario.hpp"

namespace sightline {

// The troupe of a scenario that has behaviour, over a simulation that holds its actors.
inline std::unique_ptr<Troupe> cast_troupe(const Scenario& scenario, Simulation& simulation) {
  const BehaviorScript& script = *scenario.behavior;
  auto troupe = std::make_unique<Troupe>(simulation, script.registry);
  troupe->add_world_tags(script.world_tags);
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    troupe->enlist(actor, script.parts.at(actor));
  }
  for (const BehaviorCue& cue : script.cues) troupe->report(cue);
  return troupe;
}

// Tells the troupe of the scripted jumps between two readings of the poses.
inline void report_jumps(const Scenario& scenario, Instant last, Instant now, Troupe& troupe) {
  const auto jumps = [&](const auto& channel) {
    const auto first_after = [&](Instant time) {
      return std::ranges::partition_point(
          channel, [&](const auto& key) { return scenario.tick_rate().instant(key.time) <= time; });
    };
    return std::any_of(first_after(last), first_after(now),
                       [](const auto& key) { return key.jump; });
  };
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    if (troupe.drives(actor)) continue;
    if (jumps(scenario.actors[actor].motion.position)) troupe.skip_way(actor);
    if (jumps(scenario.actors[actor].motion.facing)) troupe.skip_turn(actor);
  }
}

}  // namespace sightline
