// Where along a line a triangle blocks it, exactly.
#pragma once

#include <compare>

#include "runtime/geometry/triangle.hpp"

namespace sightline::inline geometry {

// The share part / whole of the way along a line, strictly between 0 and 1.
struct Crossing {
  Int128 part;
  Int128 whole;
};

// The triangle must block the line.
Crossing crossing_of(const Triangle& triangle, Point from, Point to);

std::strong_ordering compare(Crossing a, Crossing b);

// To the nearest micrometre.
Point point_at(Crossing crossing, Point from, Point to);

}  // namespace sightline::inline geometry
