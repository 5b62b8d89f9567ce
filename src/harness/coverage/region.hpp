#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/core/point.hpp"

namespace sightline::inline coverage {

// A rectangle in the XZ plane. It starts empty.
struct RegionXZ {
  std::int64_t min_x = INT64_MAX;
  std::int64_t min_z = INT64_MAX;
  std::int64_t max_x = INT64_MIN;
  std::int64_t max_z = INT64_MIN;

  void include(Point at, Micrometres radius = {}) {
    min_x = std::min(min_x, at.x - radius.count);
    min_z = std::min(min_z, at.z - radius.count);
    max_x = std::max(max_x, at.x + radius.count);
    max_z = std::max(max_z, at.z + radius.count);
  }
  void include(const RegionXZ& other) {
    *this = {std::min(min_x, other.min_x), std::min(min_z, other.min_z),
             std::max(max_x, other.max_x), std::max(max_z, other.max_z)};
  }
  bool is_empty() const { return min_x > max_x || min_z > max_z; }
  std::int64_t longer_side() const { return std::max(max_x - min_x, max_z - min_z); }
  RegionXZ shared_with(const RegionXZ& other) const {
    return {std::max(min_x, other.min_x), std::max(min_z, other.min_z),
            std::min(max_x, other.max_x), std::min(max_z, other.max_z)};
  }
};

}  // namespace sightline::inline coverage
