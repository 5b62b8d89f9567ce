// A line as the float filter sees it, and how wrong that filter can be.
//
// Each distance that the filter yields is within `tolerance` of the true one, and what it cannot
// settle by more than that goes to the exact test. Below, e = 2^-24 is the most that one rounding
// changes a float, relatively; F is the largest coordinate of the line's start, measured from the
// hierarchy's origin; and D is at least the line's length and the distance from its start to any
// corner of the patch in hand. Fusing a product with a sum only leaves out a rounding.
//
// 1. Rounding the start and a corner, and subtracting, moves the corner by under 3.5 eF + 3 eD.
// 2. The line's axes and the patch's normal are worked out in doubles from exact integers, so each
//    is off by one rounding, and a product with one adds 4 eD: 6 eD for the two axes across the
//    line. A height above the plane, or a place along the line, takes two products and a sum: 10
//    eD.
// 3. Seen along the line, the distance to an edge adds 12 eD: 2 for the edge's vector, 5 for how
// far
//    along it the nearest point lies, 3 for that point and 2 for its length. An edge that looks
//    shorter than a micrometre may be off by that much.
// 4. So every distance is within 3.5 eF + 21 eD + 1 of the truth, and the tolerance is
//    8 eF + 32 eD + 8. The rest covers terms in e squared, and the rounding of the tolerance
//    itself.
// 5. The line is inside an outline when a ray from it crosses the outline an odd number of times.
//    That is used only where the outline is further off than the tolerance. Moving the corners as
//    in 1 and 2 then cannot carry an edge over the line, and an edge meets the ray's axis more than
//    20 eD from the line, where the 2 eD of its own test cannot change the side.
// 6. A box's slab test is the exact test of a box whose sides have moved by under 5 eF + 5 eD, with
//    D the line's length plus the radius searched. Boxes are widened by the same tolerance; its 8
//    covers a radius of 2 m, and a level direction's being taken as a thousandth of a micrometre.
// 7. Where only the verdict is wanted, the side on which the line passes an edge is the sign of
//    (line x corner) . edge. With L the line's length, S the patch's span and P the size of the
//    first corner's cross product, a cross product is at most P + LS and off by L (3.5 eF + 7 eD),
//    and an edge is at most S and off by 3.5 eF + 5 eD. With 3 e for the last product, the whole is
//    off by under (LS + P) (7 eF + 15 eD) and the product of the two errors, so by under
//    (L (S + tolerance) + P) x tolerance.
//
// With offsets under 2^40 micrometres nothing overflows, since no product has over three lengths.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/core/point.hpp"

namespace sightline::inline geometry {

inline constexpr float tolerance_per_length = 32 * 0x1p-24F;

using FloatVector = std::array<float, 3>;

template <class Number>
FloatVector rounded(Number x, Number y, Number z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

struct FloatLine {
  FloatVector start;
  FloatVector offset;  // From the start to the end.
  float taxicab_length;
  float tolerance;  // Add tolerance_per_length for each micrometre to a patch's furthest corner.

  FloatLine(Point from, Point line)
      : start(rounded(from.x, from.y, from.z)),
        offset(rounded(line.x, line.y, line.z)),
        taxicab_length(std::abs(offset[0]) + std::abs(offset[1]) + std::abs(offset[2])) {
    const float furthest = std::max({std::abs(start[0]), std::abs(start[1]), std::abs(start[2])});
    tolerance = 8 * 0x1p-24F * furthest + tolerance_per_length * taxicab_length + 8;
  }
};

// Three unit vectors at right angles, the first along a line.
struct LineAxes {
  FloatVector along;
  FloatVector across;
  FloatVector up;
  float length;

  explicit LineAxes(Point line) {
    const auto x = static_cast<double>(line.x);
    const auto y = static_cast<double>(line == Point{} ? 1 : line.y);
    const auto z = static_cast<double>(line.z);
    const double size = std::sqrt(x * x + y * y + z * z);
    const double shrink = 1 / size;
    // The reflection that swaps the line with the further end of the Y axis gives the other two.
    const double pole = -std::copysign(shrink, y);
    const double share = 1 / (size * (size + std::abs(y)));
    along = rounded(x * shrink, y * shrink, z * shrink);
    across = rounded(1 - x * x * share, x * pole, -x * z * share);
    up = rounded(-x * z * share, z * pole, 1 - z * z * share);
    length = static_cast<float>(size);
  }
};

}  // namespace sightline::inline geometry
