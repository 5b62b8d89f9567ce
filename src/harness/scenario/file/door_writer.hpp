// The mirror of level/door_reader.hpp.
#pragma once

#include "harness/level/door_reader.hpp"
#include "harness/platform/yaml_writer.hpp"

namespace sightline::inline scenario {

// The door keys, as entries of a map that is open.
void write_door(YamlWriter& out, const Door& door, const StatedRest& rest, Space space);

}  // namespace sightline::inline scenario
