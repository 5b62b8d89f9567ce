// Exact tests on convex polygons in the XZ plane, whose corners run anticlockwise.
#pragma once

#include <span>
#include <vector>

#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline navigation {

using ConvexRing = std::span<const PointXZ>;

// Leaves the corners of the points' hull: two if they lie on a line, and one if they are one.
void keep_hull(std::vector<PointXZ>& points);

// The others need rings that have an area. The inside of a ring is without its border.
bool ring_holds(ConvexRing ring, PointXZ point);  // Inside, or on the border.
bool enters_inside(ConvexRing ring, PointXZ from, PointXZ to);
bool insides_meet(ConvexRing a, ConvexRing b);

// Of a segment that enters the inside of `entered` and touches `touched`: whether it does both at
// one point.
bool enters_while_touching(ConvexRing entered, ConvexRing touched, PointXZ from, PointXZ to);

}  // namespace sightline::inline navigation
