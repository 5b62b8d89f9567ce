// Exact lengths of paths, and the floats that bound them.
#pragma once

#include <cmath>
#include <cstdint>

#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline navigation {

// Lengths are summed in 4096ths of a micrometre.
inline constexpr int fraction_bits = 12;
inline constexpr double steps_per_micrometre = 1 << fraction_bits;
// 70,000 km: sums up to it do not overflow.
inline constexpr Micrometres longest_walk{std::int64_t{1} << 46};
// In micrometres. A bound is a few roundings of numbers below 2^46, each off by at most 2^-7.
inline constexpr double bound_error = 1;

inline std::int64_t fine_length(PointXZ offset) {
  return square_root(xz_dot(offset, offset) << (2 * fraction_bits));
}

inline double in_micrometres(std::int64_t fine) {
  return static_cast<double>(fine) / steps_per_micrometre;
}

struct FloatXZ {
  double x = 0;
  double z = 0;

  FloatXZ(double rough_x, double rough_z) : x(rough_x), z(rough_z) {}
  explicit FloatXZ(PointXZ point)
      : x(static_cast<double>(point.x)), z(static_cast<double>(point.z)) {}

  FloatXZ operator+(FloatXZ other) const { return {x + other.x, z + other.z}; }
  FloatXZ operator-(FloatXZ other) const { return {x - other.x, z - other.z}; }
  FloatXZ operator*(double factor) const { return {x * factor, z * factor}; }
  double cross(FloatXZ other) const { return z * other.x - x * other.z; }
  double squared() const { return x * x + z * z; }
  double length() const { return std::sqrt(squared()); }
};

// For values that are not negative. Quicker than the compiler's conversion.
inline double roughly(Int128 value) {
  return static_cast<double>(static_cast<std::int64_t>(value >> 63)) * 0x1p63 +
         static_cast<double>(static_cast<std::int64_t>(value) & INT64_MAX);
}

// Where a ray from the origin meets the edge from `a` on its right to `b` on its left. The weights
// are exact, so a grazing ray loses no accuracy.
inline FloatXZ ray_crossing(PointXZ ray, PointXZ a, PointXZ b) {
  const double before = roughly(xz_cross(a, ray));
  const double after = roughly(xz_cross(ray, b));
  return FloatXZ(a) + FloatXZ(b - a) * (before / (before + after));
}

}  // namespace sightline::inline navigation
