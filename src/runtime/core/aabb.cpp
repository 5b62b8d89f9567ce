#include "runtime/core/aabb.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sightline::inline core {

void Aabb::include(Point point) {
  min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
  max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
}

// The least that the box must grow on every side to touch the segment, by separating axes.
double Aabb::gap_to(Point from, Point to) const {
  const auto half = [](Point twice) {
    return std::array{static_cast<double>(twice.x) / 2, static_cast<double>(twice.y) / 2,
                      static_cast<double>(twice.z) / 2};
  };
  const auto size = half(max - min);
  const auto run = half(to - from);
  const auto middle = half(from + to - min - max);
  double gap = -std::min({size[0], size[1], size[2]});
  for (std::size_t axis = 0; axis < 3; ++axis) {
    gap = std::max(gap, std::abs(middle[axis]) - std::abs(run[axis]) - size[axis]);
    const std::size_t next = (axis + 1) % 3;
    const double spread = std::abs(run[axis]) + std::abs(run[next]);
    if (spread == 0) continue;
    const double aside = std::abs(middle[axis] * run[next] - middle[next] * run[axis]);
    const double width = size[axis] * std::abs(run[next]) + size[next] * std::abs(run[axis]);
    gap = std::max(gap, (aside - width) / spread);
  }
  // Lengths are below 2^40, so the roundings come to far less than a micrometre.
  return gap - std::clamp(gap, -1.0, 1.0);
}

}  // namespace sightline::inline core
