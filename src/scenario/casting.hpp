#pragma once

#include <memory>

#include "runtime/troupe/troupe.hpp"
#include "scenario/scenario.hpp"

namespace sightline {

// The troupe of a scenario that has behaviour, over a simulation that holds its actors.
inline std::unique_ptr<Troupe> cast_troupe(const Scenario& scenario, Simulation& simulation) {
  const Script& script = *scenario.behavior;
  auto troupe = std::make_unique<Troupe>(simulation, script.registry);
  troupe->add_world_tags(script.world_tags);
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    troupe->enlist(actor, script.parts.at(actor));
  }
  for (const BehaviorCue& cue : script.cues) troupe->report(cue);
  return troupe;
}

}  // namespace sightline
