#include "runtime/senses/volume.hpp"

#include <algorithm>

namespace sightline::inline senses {
namespace {

// A place along a segment.
struct SegmentShare {
  std::int64_t above;
  std::int64_t below;

  bool operator<(const SegmentShare& other) const {
    return Int128{above} * other.below < Int128{other.above} * below;
  }
};

struct Passage {
  SegmentShare enters{0, 1};
  SegmentShare leaves{1, 1};
};

std::optional<Passage> passage_through(const Volume& box, Point from, Point to) {
  // The part of the segment that lies between each pair of faces so far.
  Passage part;
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    const auto [least, most] = std::minmax(from.*axis, to.*axis);
    if (most < box.min.*axis || least > box.max.*axis) return std::nullopt;
    if (least == most) continue;
    const bool rises = to.*axis > from.*axis;
    const std::int64_t first = rises ? box.min.*axis - least : most - box.max.*axis;
    part.enters = std::max(part.enters, {first, most - least});
    part.leaves = std::min(part.leaves, {first + box.max.*axis - box.min.*axis, most - least});
  }
  return part.leaves < part.enters ? std::nullopt : std::optional(part);
}

}  // namespace

bool Volume::touches(Point from, Point to) const {
  return passage_through(*this, from, to).has_value();
}

Millimetres Volume::depth_along(Point from, Point to) const {
  const std::optional<Passage> part = passage_through(*this, from, to);
  if (!part) return {};
  const std::int64_t length = distance(from, to).count;
  return {scale_nearest(length, part->leaves.above, part->leaves.below) -
          scale_nearest(length, part->enters.above, part->enters.below)};
}

}  // namespace sightline::inline senses
