#include "runtime/core/trigonometry.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>

namespace sightline::inline core {
namespace {

constexpr std::int64_t multiply(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>((Int128{a} * b) >> unit_bits);
}

// The series' next term is below 2^-62 up to 45 degrees.
constexpr auto inverse_factorials = [] {
  std::array<std::int64_t, 20> inverses{unit_one};
  for (std::size_t n = 1; n < inverses.size(); ++n) {
    inverses[n] = inverses[n - 1] / static_cast<std::int64_t>(n);
  }
  return inverses;
}();

Rotation first_octant(Nanodegrees angle) {
  if (angle.count == 0) return {};
  constexpr std::int64_t radians_per_nanodegree = 5'531'169'184'716'246'338;  // pi / 180e9 x 2^98
  const auto radians =
      static_cast<std::int64_t>((Int128{angle.count} * radians_per_nanodegree) >> (98 - unit_bits));
  const std::int64_t square = multiply(radians, radians);
  Rotation result{0, 0};
  for (std::size_t n = inverse_factorials.size(); n > 0; n -= 2) {
    result.cosine = inverse_factorials[n - 2] - multiply(square, result.cosine);
    result.sine = inverse_factorials[n - 1] - multiply(square, result.sine);
  }
  result.sine = multiply(radians, result.sine);
  if (angle == degrees(30)) result.sine = unit_one / 2;
  if (angle == degrees(45)) result.sine = result.cosine;
  return result;
}

// In millidegrees, and good to a ten-thousandth of one.
double estimate_angle(const Direction& view, Point offset) {
  const auto to_doubles = [](const auto& vector) {
    return std::array{static_cast<double>(vector.x), static_cast<double>(vector.y),
                      static_cast<double>(vector.z)};
  };
  const auto a = to_doubles(view);
  const auto b = to_doubles(offset);
  const double along = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const std::array aside{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                         a[0] * b[1] - a[1] * b[0]};
  const double x = std::abs(along);
  const double y = std::sqrt(aside[0] * aside[0] + aside[1] * aside[1] + aside[2] * aside[2]);
  // The tangent of the angle less 22.5 degrees, on which the arctangent's series closes quickly.
  constexpr double tan_eighth = 0.41421356237309503;
  const double low = std::min(x, y);
  const double high = std::max(x, y);
  const double t = (low - tan_eighth * high) / (high + tan_eighth * low);
  double series = 0;
  for (const double term :
       {1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 0.2, 1. / 3, 1.}) {
    series = term - t * t * series;
  }
  double angle = 22'500 + t * series * 57'295.77951308232;
  if (y > x) angle = 90'000 - angle;
  return along < 0 ? 180'000 - angle : angle;
}

}  // namespace

Rotation rotation(Nanodegrees angle) {
  constexpr Nanodegrees quarter = degrees(90);
  const std::int64_t quarters = divide_down(angle.count, quarter.count);
  const Nanodegrees rest = angle - quarter * quarters;
  const bool mirrored = rest > degrees(45);
  Rotation result = first_octant(mirrored ? quarter - rest : rest);
  if (mirrored) std::swap(result.cosine, result.sine);
  if ((quarters & 1) != 0) result = {-result.sine, result.cosine};
  if ((quarters & 2) != 0) result = {-result.cosine, -result.sine};
  return result;
}

Point turn(Rotation facing, Micrometres forward, Micrometres right) {
  const auto nearest = [](Int128 scaled) {
    return static_cast<std::int64_t>((scaled + unit_one / 2) >> unit_bits);
  };
  return {nearest(Int128{facing.cosine} * forward.count - Int128{facing.sine} * right.count), 0,
          nearest(Int128{facing.sine} * forward.count + Int128{facing.cosine} * right.count)};
}

Direction view_direction(Rotation facing, Rotation pitch) {
  return {multiply(pitch.cosine, facing.cosine), pitch.sine, multiply(pitch.cosine, facing.sine)};
}

Millidegrees angle_between(const Direction& view, Point offset) {
  const auto largest = static_cast<std::uint64_t>(
      std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)}));
  if (largest == 0) return {};
  const double shifted = estimate_angle(view, offset) + 0.5;
  auto angle = static_cast<std::int64_t>(shifted);
  // Only near a tie do the integers have to decide.
  if (std::abs(shifted - static_cast<double>(angle) - 0.5) < 0.499) return {angle};

  const int scale = std::countl_zero(largest) - 4;
  const Point to{offset.x << scale, offset.y << scale, offset.z << scale};

  const std::int64_t along =
      multiply(view.x, to.x) + multiply(view.y, to.y) + multiply(view.z, to.z);
  const std::int64_t across =
      square_root(squared_length({multiply(view.y, to.z) - multiply(view.z, to.y),
                                  multiply(view.z, to.x) - multiply(view.x, to.z),
                                  multiply(view.x, to.y) - multiply(view.y, to.x)}));
  const auto rounds_above = [&](std::int64_t millidegrees) {
    const Rotation midway = rotation({millidegrees * million + million / 2});
    return Int128{across} * midway.cosine >= Int128{along} * midway.sine;
  };
  while (rounds_above(angle)) ++angle;
  while (!rounds_above(angle - 1)) --angle;
  return {angle};
}

}  // namespace sightline::inline core
