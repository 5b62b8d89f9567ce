// The exact test of one line against one triangle. Every faster path must agree with it.
#pragma once

#include <array>

#include "runtime/geometry/mesh.hpp"

namespace sightline::inline geometry {

using Triangle = std::array<Point, 3>;

inline Triangle triangle_of(const Mesh& mesh, const Face& face) {
  return {mesh.vertices[face.corners[0]], mesh.vertices[face.corners[1]],
          mesh.vertices[face.corners[2]]};
}

// a . (b x c). It fits for offsets of up to 3,000 km on each axis.
constexpr Int128 triple_product(Point a, Point b, Point c) {
  return (Int128{b.y} * c.z - Int128{b.z} * c.y) * a.x +
         (Int128{b.z} * c.x - Int128{b.x} * c.z) * a.y +
         (Int128{b.x} * c.y - Int128{b.y} * c.x) * a.z;
}

// The height of a point above the triangle's plane, times twice the triangle's area.
constexpr Int128 scaled_height(const Triangle& triangle, Point point) {
  return triple_product(point - triangle[0], triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

// Whether the ends lie strictly on opposite sides of the plane and the line meets the triangle,
// edges and corners included. A triangle with no area has no sides, and so blocks nothing.
constexpr bool blocks(const Triangle& triangle, Point from, Point to) {
  const int side = sign(scaled_height(triangle, to));
  if (side == 0 || sign(scaled_height(triangle, from)) != -side) return false;
  const auto passes_inside = [&](Point start, Point end) {
    return sign(triple_product(to - from, start - from, end - from)) != -side;
  };
  return passes_inside(triangle[0], triangle[1]) && passes_inside(triangle[1], triangle[2]) &&
         passes_inside(triangle[2], triangle[0]);
}

}  // namespace sightline::inline geometry
