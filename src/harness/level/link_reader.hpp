// A level's off-mesh links.
#pragma once

#include "harness/level/level_reader.hpp"
#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline level {

// `links` and `stored_links`, once the level's `navmesh` has been read.
void read_links(const Field& field, LevelSource& level);

// With the source's links. Throws an InputError if an end of one is off the navmesh.
Navmesh linked_navmesh(const Navmesh& navmesh, const LevelSource& source);

}  // namespace sightline::inline level
