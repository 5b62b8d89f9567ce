// Moving, turning and scaling vertices. Written here because a trace depends on every bit: each
// IEEE operation is done singly and in a fixed order, which Eigen does not promise.
#pragma once

#include <array>
#include <optional>

#include "runtime/core/point.hpp"

namespace sightline::inline level {

using Triple = std::array<double, 3>;

struct Affine {
  std::array<Triple, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Triple offset{};

  static Affine scaling(const Triple& factors);
  // By the quaternion x, y, z, w, of any length but 0.
  static Affine turning(const std::array<double, 4>& quaternion);

  Triple operator()(const Triple& point) const;
  // `inner` first, and then this.
  Affine operator*(const Affine& inner) const;
  bool mirrors() const;
};

inline Triple to_triple(Point point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y), static_cast<double>(point.z)};
}

// Each coordinate times `factor`, to the nearest whole number; a tie goes towards +infinity.
// Nothing if one is beyond `reach`, or is no number.
std::optional<Point> nearest_point(const Triple& point, double factor, std::int64_t reach);

}  // namespace sightline::inline level
