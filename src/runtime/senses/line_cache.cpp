#include "runtime/senses/line_cache.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/core/float_filter.hpp"

namespace sightline::inline senses {
namespace {

// In micrometres.
constexpr double least_capsule_slack = 40'000;
constexpr double capsule_extension = 8e6;
constexpr Micrometres least_extended_radius{400'000};
constexpr std::int64_t rounding_of_ends = 2'000;

Point point_of(const std::array<std::int32_t, 3>& at) {
  return {at[0] * thousand, at[1] * thousand, at[2] * thousand};
}

double approx_dot(Point a, Point b) {
  return static_cast<double>(a.x) * static_cast<double>(b.x) +
         static_cast<double>(a.y) * static_cast<double>(b.y) +
         static_cast<double>(a.z) * static_cast<double>(b.z);
}

// From the segment that runs from the origin along `axis`.
double squared_distance(Point offset, Point axis, double inverse_square) {
  const double share = std::clamp(approx_dot(offset, axis) * inverse_square, 0.0, 1.0);
  const auto part = [&](std::int64_t of_offset, std::int64_t of_axis) {
    const double rest = static_cast<double>(of_offset) - share * static_cast<double>(of_axis);
    return rest * rest;
  };
  return part(offset.x, axis.x) + part(offset.y, axis.y) + part(offset.z, axis.z);
}

Point further_on(Point from, Point to) {
  const Point line = to - from;
  const double share = capsule_extension / (std::sqrt(approx_squared_length(line)) + 1);
  const auto part = [&](std::int64_t of) {
    return static_cast<std::int64_t>(static_cast<double>(of) * share);
  };
  return to + Point{part(line.x), part(line.y), part(line.z)};
}

}  // namespace

LineProbe LineCache::probe(const Collision& collision, Point from, Point to,
                           PassableObjects passable) {
  bool recedes = false;
  if (radius_ > 0) {
    const Point start = point_of(start_);
    const Point axis = point_of(end_) - start;
    const double square = approx_squared_length(axis) + 1;
    const double inverse = 1 / square;
    // A capsule is convex, so a line is as deep in it as the worse of its ends.
    const double away = std::sqrt(std::max(squared_distance(from - start, axis, inverse),
                                           squared_distance(to - start, axis, inverse)));
    const double slack = radius_ - away;
    if (slack > least_capsule_slack) return {false, {static_cast<std::int64_t>(slack)}};
    const double beyond = approx_dot(to - start, axis) - square;
    recedes = beyond > 0 && beyond * beyond * inverse > 0.7 * away * away;
  }

  // For a target that left by the far end, a longer capsule is tried, though not twice in vain.
  if (recedes && !was_cut_short_) {
    const Point further = further_on(from, to);
    ProbeHint hint = hint_;
    const LineProbe longer = collision.probe(from, further, passable, hint);
    if (!longer.blocked && longer.slack >= least_extended_radius) {
      hint_ = hint;
      keep(from, further, longer.slack);
      return {false, longer.slack - Micrometres{rounding_of_ends}};
    }
  }
  was_cut_short_ = recedes && !was_cut_short_;
  const LineProbe found = collision.probe(from, to, passable, hint_);
  found.blocked ? drop_capsule() : keep(from, to, found.slack);
  return found;
}

void LineCache::avoid(const Aabb& box) {
  if (radius_ <= 0) return;
  const double gap = box.gap_to(point_of(start_), point_of(end_)) - rounding_of_ends;
  radius_ = std::min(radius_, static_cast<float>(gap));
}

// Nothing lies within a clear line's slack of it.
void LineCache::keep(Point from, Point to, Micrometres slack) {
  const auto rounded = [](Point at) {
    return Millimetre3{static_cast<std::int32_t>(at.x / thousand),
                       static_cast<std::int32_t>(at.y / thousand),
                       static_cast<std::int32_t>(at.z / thousand)};
  };
  start_ = rounded(from);
  end_ = rounded(to);
  radius_ = static_cast<float>(slack.count - rounding_of_ends);
}

}  // namespace sightline::inline senses
