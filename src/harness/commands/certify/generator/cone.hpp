// Where a sight's edges and the knots of its curves lie, so that targets can be put there.
#pragma once

#include <algorithm>
#include <optional>
#include <set>

#include "runtime/core/point.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline cmd_certify {

template <class Place>
Billionths read_curve(const Curve<Place>& curve, std::int64_t place) {
  if (curve.empty()) return factor_one;
  if (place <= curve.front().place.count) return curve.front().factor;
  for (std::size_t next = 1; next < curve.size(); ++next) {
    const auto [x0, f0] = curve[next - 1];
    const auto [x1, f1] = curve[next];
    if (place >= x1.count) continue;
    const Int128 rise =
        divide_nearest<Int128>(Int128{(f1 - f0).count} * (place - x0.count), (x1 - x0).count);
    return {f0.count + static_cast<std::int64_t>(rise)};
  }
  return curve.back().factor;
}

// Where to try a curve, in whole grains from `least` to the last of `ends`: on the ends, on the
// knots, next to a knot of 0, and midway between all these.
template <class Place>
std::set<std::int64_t> places_along(const Curve<Place>& curve, std::int64_t least,
                                    const std::vector<std::int64_t>& ends, std::int64_t grain) {
  constexpr std::size_t most_knots = 32;
  std::set<std::int64_t> places;
  const auto add = [&](std::int64_t place) {
    places.insert(std::min(std::max(place, least), ends.back()) / grain * grain);
  };
  add(least);
  for (const std::int64_t end : ends) add(end);
  for (std::size_t index = 0; index < std::min(curve.size(), most_knots); ++index) {
    const std::int64_t reach = curve[index].factor.count == 0 ? grain : 0;
    for (const std::int64_t side : {-1, 0, 1}) add(curve[index].place.count + side * reach);
  }
  const std::vector<std::int64_t> marked(places.begin(), places.end());
  for (std::size_t next = 1; next < marked.size(); ++next)
    add((marked[next - 1] + marked[next]) / 2);
  return places;
}

// One sight, looking one way.
struct Gaze {
  const SightPolicy& sight;
  Nanodegrees fov;
  Millidegrees facing;
  Millidegrees pitch;

  // The angle of a point at this offset from the eye, if the cone is wide and high enough there.
  std::optional<Millidegrees> angle_of(Point offset) const;
};

// The last whole step, from 0 to `most`, before `passes` turns false.
template <class Test>
std::int64_t last_to_pass(std::int64_t most, const Test& passes) {
  std::int64_t low = 0;
  for (std::int64_t high = most + 1; high - low > 1;) {
    const std::int64_t middle = low + (high - low) / 2;
    (passes(middle) ? low : high) = middle;
  }
  return low;
}

// The bearing of the cone's side, at this distance and level with the eye.
Millidegrees side_of(const SightPolicy& sight, Nanodegrees fov, Micrometres distance);
// How far from the eye, level and at this bearing, one of the sight's ranges ends; 0 if it ends
// short of the eye.
Micrometres range_along(const SightPolicy& sight, Micrometres range, Millidegrees bearing = {});
// The bearing at which the cone's side meets the end of this range.
Millidegrees corner_of(const SightPolicy& sight, Nanodegrees fov, Micrometres range);
// How far above (1) or below (-1) the pitch the cone ends, as seen from the eye.
Millidegrees top_of(const SightPolicy& sight, Micrometres distance, Millidegrees pitch,
                    std::int64_t up);

}  // namespace sightline::inline cmd_certify
