// A factor that varies with a measurement, in straight lines between knots.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/core/integers.hpp"
#include "runtime/core/units.hpp"

namespace sightline::inline policy {

inline constexpr Billionths factor_one{billion};

template <class Place>
struct Knot {
  Place place;
  Billionths factor;

  friend bool operator==(const Knot&, const Knot&) = default;
};

// The places rise strictly.
template <class Place>
using Curve = std::vector<Knot<Place>>;

template <class Place>
Billionths factor_at(const Curve<Place>& curve, Place place) {
  if (curve.empty()) return factor_one;
  const auto next = std::partition_point(
      curve.begin(), curve.end(), [&](const Knot<Place>& knot) { return knot.place <= place; });
  if (next == curve.begin()) return next->factor;
  const Knot<Place>& last = next[-1];
  if (next == curve.end()) return last.factor;
  return last.factor +
         Billionths{scale_nearest((next->factor - last.factor).count, (place - last.place).count,
                                  (next->place - last.place).count)};
}

}  // namespace sightline::inline policy
