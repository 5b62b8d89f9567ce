// Trigonometry in integers, written here because libm's sine differs between machines.
// Results are good to about 1e-18, far below the micrometre at 100 km and the 0.001 degree.
#pragma once

#include <cstdint>

#include "runtime/core/point.hpp"
#include "runtime/core/units.hpp"

namespace sightline::inline core {

// Sines, cosines and directions are fixed-point numbers in which this stands for 1.
inline constexpr int unit_bits = 62;
inline constexpr std::int64_t unit_one = std::int64_t{1} << unit_bits;

struct Rotation {
  std::int64_t cosine = unit_one;
  std::int64_t sine = 0;
};

// Exact wherever the true value is rational (0, 1/2 and 1), so that ties round as the model says.
Rotation rotation(Nanodegrees angle);

// The level offset that lies `forward` along a facing and `right` of it, to the micrometre.
Point turn(Rotation facing, Micrometres forward, Micrometres right);

struct Direction {
  std::int64_t x = unit_one;
  std::int64_t y = 0;
  std::int64_t z = 0;
};

Direction view_direction(Rotation facing, Rotation pitch);

// To the nearest 0.001 degree; 0 for an offset of no length.
Millidegrees angle_between(const Direction& view, Point offset);

}  // namespace sightline::inline core
