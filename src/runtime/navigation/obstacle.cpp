#include "runtime/navigation/obstacle.hpp"

#include <array>

#include "runtime/navigation/convex_ring.hpp"
#include "runtime/navigation/segment_part.hpp"

namespace sightline::inline navigation {
namespace {

// The box gives the heights, and the ends of a footprint that has no area.
bool meets_segment(ConvexRing footprint, const Aabb& box, Point from, Point to) {
  Aabb segment{from, from};
  segment.include(to);
  if (footprint.empty() || !segment.meets(box)) return false;
  SegmentPart part;
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    part.cut(from.*axis - box.min.*axis, to.*axis - box.min.*axis);
    part.cut(box.max.*axis - from.*axis, box.max.*axis - to.*axis);
  }
  part.cut_by(footprint, in_xz(from), in_xz(to));
  return !part.is_empty();
}

}  // namespace

void Obstacle::enclose(std::span<const Point> points) {
  bounds = {points.front(), points.front()};
  footprint.clear();
  for (const Point point : points) {
    bounds.include(point);
    footprint.push_back(in_xz(point));
  }
  keep_hull(footprint);
}

void Obstacle::enclose(const Aabb& box) {
  const auto [min, max] = box;
  enclose(std::array{min, Point{min.x, min.y, max.z}, max, Point{max.x, min.y, min.z}});
}

bool Obstacle::touches(Point from, Point to) const {
  return meets_segment(footprint, bounds, from, to);
}

bool stops_step(const Obstacle& obstacle, Point from, Point to) {
  const Aabb& bounds = obstacle.bounds;
  return meets_segment(
      obstacle.footprint,
      {raised(bounds.min, -walker_band.high), raised(bounds.max, -walker_band.low)}, from, to);
}

}  // namespace sightline::inline navigation
