// A job's navmesh, its links, and what makes an object a door.
#pragma once

#include <string_view>

#include "harness/game/job_values.hpp"
#include "runtime/navigation/navmesh.hpp"
#include "runtime/senses/door_settings.hpp"

namespace sightline::inline game {

Json navmesh_json(const Navmesh& navmesh, std::string_view mset, Space space);
Json door_json(const DoorSettings& door, Space space);

}  // namespace sightline::inline game
