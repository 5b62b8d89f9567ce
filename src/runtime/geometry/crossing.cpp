// Both terms of a crossing nearly fill 128 bits, so nothing here may multiply them.
#include "runtime/geometry/crossing.hpp"

namespace sightline::inline geometry {
namespace {

// length x crossing, by long multiplication that keeps only the remainder.
std::int64_t share_of(std::int64_t length, Crossing crossing) {
  if (length < 0)
    return length + share_of(-length, {crossing.whole - crossing.part, crossing.whole});
  std::int64_t share = 0;
  Int128 rest = 0;
  for (int bit = 62; bit >= 0; --bit) {
    share *= 2;
    rest += rest + ((length >> bit & 1) != 0 ? crossing.part : Int128{0});
    for (; rest >= crossing.whole; rest -= crossing.whole) ++share;
  }
  return rest + rest >= crossing.whole ? share + 1 : share;
}

}  // namespace

Crossing crossing_of(const Triangle& triangle, Point from, Point to) {
  const Int128 part = scaled_height(triangle, from);
  const Int128 whole = part - scaled_height(triangle, to);
  return part > 0 ? Crossing{part, whole} : Crossing{-part, -whole};
}

// Compares the continued fractions, term by term.
std::strong_ordering compare(Crossing a, Crossing b) {
  while (a.part != 0 && b.part != 0) {
    const Int128 a_term = a.whole / a.part;
    const Int128 b_term = b.whole / b.part;
    if (a_term != b_term) return b_term <=> a_term;
    const Crossing a_rest{a.whole % a.part, a.part};
    a = {b.whole % b.part, b.part};
    b = a_rest;
  }
  return a.part <=> b.part;
}

Point point_at(Crossing crossing, Point from, Point to) {
  const Point line = to - from;
  return from +
         Point{share_of(line.x, crossing), share_of(line.y, crossing), share_of(line.z, crossing)};
}

}  // namespace sightline::inline geometry
