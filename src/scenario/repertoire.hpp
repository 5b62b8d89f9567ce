// All that an actor of a scenario could come to be and do, if every condition held at some time.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "scenario/scenario.hpp"

namespace sightline {

struct Repertoire {
  std::set<std::uint32_t> archetypes;  // Its own, and those that it may become.
  std::set<std::uint32_t> deeds;       // By id.
  std::set<std::string> summons;
  bool takes_roles = false;
  bool hits = false;
};

// Without a script, that is its own archetype alone.
Repertoire repertoire_of(const Scenario& scenario, const BehaviorScript* script, ActorId actor);

inline Repertoire repertoire_of(const Scenario& scenario, ActorId actor) {
  return repertoire_of(scenario, scenario.behavior.get(), actor);
}

}  // namespace sightline
