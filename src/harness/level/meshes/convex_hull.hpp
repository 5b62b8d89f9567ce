// Quickhull on a grid of integers. Written here because a library's floats would choose other
// triangles on other machines.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/level/meshes/affine.hpp"

namespace sightline::inline level {

using CornerIndices = std::array<std::uint32_t, 3>;

struct ConvexHull {
  std::vector<CornerIndices> triangles;  // Anticlockwise from outside. None for a line or a point.
  bool is_flat = false;                  // The triangles then cover one side.
};

// Throws an InputError without a place if a coordinate is not finite.
ConvexHull convex_hull(const std::vector<Triple>& points);

}  // namespace sightline::inline level
