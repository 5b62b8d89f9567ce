// Triangles to navmesh tiles, through Recast.
#pragma once

#include <string>

#include "harness/level/bake/bake_settings.hpp"
#include "runtime/core/workers.hpp"
#include "runtime/geometry/mesh.hpp"

namespace sightline::inline level {

// The bytes of an MSET file. A fresh bake is read through the same checks as a stored one.
// Throws an InputError without a place if the level cannot be baked or has nowhere to stand.
std::string bake_navmesh(const Mesh& mesh, const BakeSettings& settings, Workers& workers);

inline std::string bake_navmesh(const Mesh& mesh, const BakeSettings& settings) {
  Workers alone;
  return bake_navmesh(mesh, settings, alone);
}

}  // namespace sightline::inline level
