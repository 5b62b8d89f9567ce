#include "runtime/senses/speed_gate.hpp"

#include <cmath>
#include <numeric>

#include "runtime/core/float_filter.hpp"

namespace sightline::inline senses {

MillimetresPerSecond measure_speed(Point moved, Instant elapsed, TickRate rate) {
  // Floats settle all but a speed that is huge, or near a tie.
  const double shifted = std::sqrt(approx_squared_length(moved)) *
                             static_cast<double>(million * rate.per_second) /
                             static_cast<double>(elapsed.count) +
                         0.5;
  if (shifted < 1e9 && squared_length(moved) < Int128{billion} * billion) {
    const auto speed = static_cast<std::int64_t>(shifted);
    if (std::abs(shifted - static_cast<double>(speed) - 0.5) < 0.4999) return {speed};
  }

  // Twice the speed is length x scale / elapsed. The scale goes under the root, to stay exact.
  const std::int64_t whole_scale = 2 * million * rate.per_second;
  const std::int64_t common = std::gcd(whole_scale, elapsed.count);
  const std::int64_t scale = whole_scale / common;
  const std::int64_t divisor = elapsed.count / common;

  const Int128 squared = squared_length(moved);
  const std::int64_t length = square_root(squared);
  // Only a jump of kilometres between a tick's pose and a frame's can be too long for that.
  const bool fits = Int128{length + 1} * scale <= Int128{1} << 62;
  const Int128 scaled = fits ? square_root(squared * scale * scale) : Int128{length} * scale;
  const Int128 speed = (scaled / divisor + 1) / 2;
  constexpr std::int64_t fastest = million * billion;
  return {speed < fastest ? static_cast<std::int64_t>(speed) : fastest};
}

}  // namespace sightline::inline senses
