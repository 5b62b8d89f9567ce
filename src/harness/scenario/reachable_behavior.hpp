// All that an actor of a scenario could come to be and do, if every condition held at some time.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

struct ReachableBehavior {
  std::set<std::uint32_t> archetypes;  // Its own, and those that it may become.
  std::set<std::uint32_t> actions;     // By id.
  std::set<std::string> summons;
  bool takes_roles = false;
  bool hits = false;
};

// By the policy alone, for an actor that starts as this archetype.
ReachableBehavior reachable_from(const Policy& policy, std::uint32_t archetype);

// Without a script, that is its own archetype alone.
ReachableBehavior reachable_of(const Scenario& scenario, const BehaviorScript* script,
                               ActorId actor);

inline ReachableBehavior reachable_of(const Scenario& scenario, ActorId actor) {
  return reachable_of(scenario, scenario.behavior.get(), actor);
}

}  // namespace sightline::inline scenario
