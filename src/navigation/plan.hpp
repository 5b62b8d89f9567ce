// Exact geometry in plan: as seen from above, without heights.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/point.hpp"

namespace sightline {

// A position, or the difference of two, in micrometres.
struct PlanPoint {
  std::int64_t x = 0;
  std::int64_t z = 0;

  friend constexpr auto operator<=>(const PlanPoint&, const PlanPoint&) = default;
  friend constexpr PlanPoint operator-(PlanPoint a, PlanPoint b) { return {a.x - b.x, a.z - b.z}; }
};

constexpr PlanPoint in_plan(Point point) {
  return {point.x, point.z};
}

// Positive when `b` points to the left of `a`, which is anticlockwise seen from above.
constexpr Int128 plan_cross(PlanPoint a, PlanPoint b) {
  return Int128{a.z} * b.x - Int128{a.x} * b.z;
}

constexpr Int128 plan_dot(PlanPoint a, PlanPoint b) {
  return Int128{a.x} * b.x + Int128{a.z} * b.z;
}

// Twice the area of the triangle; positive when `c` lies to the left of the line from `a` to `b`.
constexpr Int128 plan_area(PlanPoint a, PlanPoint b, PlanPoint c) {
  return plan_cross(b - a, c - a);
}

constexpr Int128 plan_area(Point a, Point b, Point c) {
  return plan_area(in_plan(a), in_plan(b), in_plan(c));
}

// Whether two segments of one line share a point.
constexpr bool collinear_segments_meet(PlanPoint a, PlanPoint b, PlanPoint c, PlanPoint d) {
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

// The point of a segment that is nearest to `point` in plan, with its height.
constexpr Point nearest_in_plan(Point a, Point b, PlanPoint point) {
  const PlanPoint along = in_plan(b - a);
  return part_way(a, b, plan_dot(point - in_plan(a), along), plan_dot(along, along));
}

}  // namespace sightline
