// How fast a sight fills the meter for one body point.
#pragma once

#include <array>

#include "runtime/senses/sight_query.hpp"

namespace sightline::inline senses {

struct GainFactors {
  Billionths distance = factor_one;
  Billionths angle = factor_one;
  Billionths light = factor_one;
  Billionths speed = factor_one;
  Billionths stance = factor_one;

  // In the order in which they multiply.
  std::array<Billionths, 5> all() const { return {distance, angle, light, speed, stance}; }
};

GainFactors gain_factors(const SightQuery& query, Point at);
Millipoints scaled_gain(Millipoints gain, const GainFactors& factors);
// Rounded up, so that no gain becomes 0.
Millipoints dimmed_gain(Millipoints gain, Billionths clarity);

// A point is too faint to be seen if a factor is 0. The slack takes the target's light, speed and
// stance to stay as they are.
SightVerdict test_faintness(const SightQuery& query, Point at, const GainFactors& factors);

}  // namespace sightline::inline senses
