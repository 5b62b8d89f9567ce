// Exact geometry in the XZ plane: as seen from above, without heights.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/core/point.hpp"

namespace sightline::inline navigation {

// A position, or the difference of two, in micrometres.
struct PointXZ {
  std::int64_t x = 0;
  std::int64_t z = 0;

  friend constexpr auto operator<=>(const PointXZ&, const PointXZ&) = default;
  friend constexpr PointXZ operator-(PointXZ a, PointXZ b) { return {a.x - b.x, a.z - b.z}; }
};

constexpr PointXZ in_xz(Point point) {
  return {point.x, point.z};
}

// Positive when `b` points to the left of `a`, which is anticlockwise seen from above.
constexpr Int128 xz_cross(PointXZ a, PointXZ b) {
  return Int128{a.z} * b.x - Int128{a.x} * b.z;
}

constexpr Int128 xz_dot(PointXZ a, PointXZ b) {
  return Int128{a.x} * b.x + Int128{a.z} * b.z;
}

// Twice the area of the triangle; positive when `c` lies to the left of the line from `a` to `b`.
constexpr Int128 xz_area(PointXZ a, PointXZ b, PointXZ c) {
  return xz_cross(b - a, c - a);
}

constexpr Int128 xz_area(Point a, Point b, Point c) {
  return xz_area(in_xz(a), in_xz(b), in_xz(c));
}

constexpr bool goes_straight_on(PointXZ from, PointXZ via, PointXZ to) {
  return xz_area(from, via, to) == 0 && xz_dot(via - from, to - via) >= 0;
}

// Whether two segments of one line share a point.
constexpr bool collinear_segments_meet(PointXZ a, PointXZ b, PointXZ c, PointXZ d) {
  return std::max(std::min(a, b), std::min(c, d)) <= std::min(std::max(a, b), std::max(c, d));
}

// The point `part / whole` of the way from `a` to `b`, to the nearest micrometre.
constexpr Point part_way(Point a, Point b, Int128 part, Int128 whole) {
  if (part <= 0) return a;
  if (part >= whole) return b;
  const auto share = [&](std::int64_t span) {
    return static_cast<std::int64_t>(divide_nearest<Int128>(part * span, whole));
  };
  return {a.x + share(b.x - a.x), a.y + share(b.y - a.y), a.z + share(b.z - a.z)};
}

// The point of a segment that is nearest to `point` in the XZ plane, with its height.
constexpr Point nearest_in_xz(Point a, Point b, PointXZ point) {
  const PointXZ along = in_xz(b - a);
  return part_way(a, b, xz_dot(point - in_xz(a), along), xz_dot(along, along));
}

}  // namespace sightline::inline navigation
