#include "runtime/core/trigonometry.hpp"

#include <algorithm>
#include <array>
#include <bit>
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

// A guess within a few thousandths of a degree: it saves steps and decides nothing.
std::int64_t guess_millidegrees(std::int64_t along, std::int64_t across) {
  const auto x = static_cast<double>(std::abs(along));
  const auto y = static_cast<double>(across);
  // The tangent of the angle less 22.5 degrees, on which the arctangent's series closes quickly.
  constexpr double tan_eighth = 0.41421356237309503;
  const double low = std::min(x, y);
  const double high = std::max(x, y);
  const double t = (low - tan_eighth * high) / (high + tan_eighth * low);
  const double s = t * t;
  const double series = t * (1 - s * (1. / 3 - s * (0.2 - s * (1. / 7 - s * (1. / 9 - s / 11)))));
  double angle = 22'500 + series * 57'295.77951308232;
  if (y > x) angle = 90'000 - angle;
  if (along < 0) angle = 180'000 - angle;
  return static_cast<std::int64_t>(2 * angle + 1) / 2;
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
  std::int64_t angle = guess_millidegrees(along, across);
  while (rounds_above(angle)) ++angle;
  while (!rounds_above(angle - 1)) --angle;
  return {angle};
}

}  // namespace sightline::inline core
