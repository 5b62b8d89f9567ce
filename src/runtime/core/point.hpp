#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

#include "runtime/core/integers.hpp"
#include "runtime/core/units.hpp"

namespace sightline::inline core {

// A position, or the difference of two, in micrometres. Y is up. Ordered by x, then y, then z.
struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t z = 0;

  friend constexpr auto operator<=>(const Point&, const Point&) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

constexpr Point raised(Point point, Micrometres height) {
  return {point.x, point.y + height.count, point.z};
}

constexpr Int128 squared_length(Point offset) {
  return Int128{offset.x} * offset.x + Int128{offset.y} * offset.y + Int128{offset.z} * offset.z;
}

constexpr Millimetres nearest_millimetre(Micrometres length) {
  return {divide_nearest(length.count, thousand)};
}

inline Millimetres distance(Point a, Point b) {
  const auto x = static_cast<double>(b.x - a.x);
  const auto y = static_cast<double>(b.y - a.y);
  const auto z = static_cast<double>(b.z - a.z);
  const double shifted = std::sqrt(x * x + y * y + z * z) * 1e-3 + 0.5;
  const auto rounded = static_cast<std::int64_t>(shifted);
  // Only near a tie do the integers have to decide.
  if (std::abs(shifted - static_cast<double>(rounded) - 0.5) < 0.4999) return {rounded};
  return nearest_millimetre({square_root(squared_length(b - a))});
}

// The least true distance that is measured as more than `limit`.
constexpr Micrometres first_beyond(Micrometres limit) {
  return {limit.count / thousand * thousand + thousand / 2};
}

// Whether the measured distance is at most `limit`.
constexpr bool within(Point a, Point b, Micrometres limit) {
  const std::int64_t beyond = first_beyond(limit).count;
  return squared_length(b - a) < Int128{beyond} * beyond;
}

constexpr bool in_bounds(Point point) {
  const auto fits = [](std::int64_t coordinate) {
    return coordinate >= -max_coordinate.count && coordinate <= max_coordinate.count;
  };
  return fits(point.x) && fits(point.y) && fits(point.z);
}

// Where an actor's feet are and where it looks.
struct Pose {
  Point feet;
  Millidegrees facing;  // 0 looks along +X, 90 degrees along +Z.
  Millidegrees pitch;   // Positive is up.
  Millidegrees head;    // How far the view is turned to the right of the facing.

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

}  // namespace sightline::inline core
