#pragma once

#include <cstdint>
#include <map>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

inline bool never_opens(const Door& door) {
  return is_always(door.present) && !door.moves() && !door.npcs_open;
}

// By object, what the runtime is told of each that stops paths, muffles or is opened by NPCs.
std::map<std::uint32_t, DoorSettings> door_settings(const Scenario& scenario);

}  // namespace sightline::inline scenario
