#include "runtime/navigation/convex_ring.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "runtime/navigation/segment_part.hpp"

namespace sightline::inline navigation {
namespace {

SegmentPart part_in(ConvexRing ring, PointXZ from, PointXZ to) {
  SegmentPart part;
  part.cut_by(ring, from, to);
  return part;
}

// Whether one side has none of the points on its inner side.
bool a_side_keeps_out(ConvexRing ring, std::span<const PointXZ> points) {
  PointXZ start = ring.back();
  for (const PointXZ end : ring) {
    const auto is_within = [&](PointXZ point) { return xz_area(start, end, point) > 0; };
    if (std::none_of(points.begin(), points.end(), is_within)) return true;
    start = end;
  }
  return false;
}

}  // namespace

// Andrew's monotone chain. The hull grows behind the points, so that no other memory is needed.
void keep_hull(std::vector<PointXZ>& points) {
  std::sort(points.begin(), points.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  const std::size_t count = points.size();
  if (count < 3) return;
  for (const bool forwards : {true, false}) {
    const std::size_t first = points.size();
    for (std::size_t i = 0; i < count; ++i) {
      const PointXZ next = points[forwards ? i : count - 1 - i];
      while (points.size() >= first + 2 &&
             xz_area(points[points.size() - 2], points.back(), next) <= 0) {
        points.pop_back();
      }
      points.push_back(next);
    }
    points.pop_back();
  }
  points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(count));
}

bool ring_holds(ConvexRing ring, PointXZ point) {
  PointXZ start = ring.back();
  for (const PointXZ end : ring) {
    if (xz_area(start, end, point) < 0) return false;
    start = end;
  }
  return true;
}

bool enters_inside(ConvexRing ring, PointXZ from, PointXZ to) {
  const std::array ends{from, to};
  return !a_side_keeps_out(ring, ends) && (from == to || !a_side_keeps_out(ends, ring));
}

bool insides_meet(ConvexRing a, ConvexRing b) {
  return !a_side_keeps_out(a, b) && !a_side_keeps_out(b, a);
}

bool enters_while_touching(ConvexRing entered, ConvexRing touched, PointXZ from, PointXZ to) {
  const SegmentPart inside = part_in(entered, from, to);
  const SegmentPart on = part_in(touched, from, to);
  return on.first < inside.last && inside.first < on.last;
}

}  // namespace sightline::inline navigation
