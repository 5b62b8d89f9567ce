#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/geometry/mesh.hpp"

namespace sightline::inline cmd_lint {

// For each point, the objects that it is inside. Levels are seldom closed solids, so "inside" is:
// along +X, -X, +Z and -Z alike, the first face of the object that the point meets is its back.
std::vector<std::vector<std::uint32_t>> enclosing_objects(const Mesh& mesh,
                                                          std::span<const Point> points);

}  // namespace sightline::inline cmd_lint
