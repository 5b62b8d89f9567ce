#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/geometry/triangle.hpp"

namespace sightline::inline level {

// The box round some points. It has no size until one is added.
struct Extent {
  Point min{INT64_MAX, INT64_MAX, INT64_MAX};
  Point max{INT64_MIN, INT64_MIN, INT64_MIN};

  void add(Point at) {
    min = {std::min(min.x, at.x), std::min(min.y, at.y), std::min(min.z, at.z)};
    max = {std::max(max.x, at.x), std::max(max.y, at.y), std::max(max.z, at.z)};
  }
  Point size() const { return max - min; }
  std::int64_t longest() const { return std::max({size().x, size().y, size().z}); }
};

inline Extent extent_of(const Mesh& mesh) {
  Extent extent;
  for (const Face& face : mesh.faces) {
    for (const Point corner : triangle_of(mesh, face)) extent.add(corner);
  }
  return extent;
}

}  // namespace sightline::inline level
