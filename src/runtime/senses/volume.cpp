#include "runtime/senses/volume.hpp"

#include <algorithm>

namespace sightline::inline senses {

bool Volume::touches(Point from, Point to) const {
  // The part of the segment that lies between each pair of faces so far, as fractions of it.
  struct Fraction {
    std::int64_t above;
    std::int64_t below;

    bool operator<(const Fraction& other) const {
      return Int128{above} * other.below < Int128{other.above} * below;
    }
  };
  Fraction enters{0, 1};
  Fraction leaves{1, 1};
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    const auto [least, most] = std::minmax(from.*axis, to.*axis);
    if (most < min.*axis || least > max.*axis) return false;
    if (least == most) continue;
    const bool rises = to.*axis > from.*axis;
    const std::int64_t first = rises ? min.*axis - least : most - max.*axis;
    enters = std::max(enters, {first, most - least});
    leaves = std::min(leaves, {first + max.*axis - min.*axis, most - least});
  }
  return !(leaves < enters);
}

}  // namespace sightline::inline senses
