// The factor that a curve gives.
#include <boost/test/unit_test.hpp>

#include "runtime/policy/curve.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(an_empty_curve_is_one) {
  BOOST_TEST(factor_at(Curve<Micrometres>{}, metres(3)).count == billion);
}

BOOST_AUTO_TEST_CASE(a_curve_is_linear_between_its_knots_and_flat_outside_them) {
  const Curve<Micrometres> curve{
      {metres(2), {billion}}, {metres(6), {0}}, {metres(8), {3 * billion}}};
  for (const auto& [distance, quarters] :
       {std::pair(0, 4), {2, 4}, {3, 3}, {5, 1}, {6, 0}, {7, 6}, {8, 12}, {900, 12}}) {
    BOOST_TEST(factor_at(curve, metres(distance)).count == quarters * billion / 4, distance);
  }
}

BOOST_AUTO_TEST_CASE(the_rise_from_the_previous_knot_rounds_halves_up) {
  const Curve<Micrometres> rising{{metres(0), {10}}, {metres(2), {11}}};
  const Curve<Micrometres> falling{{metres(0), {11}}, {metres(2), {10}}};
  BOOST_TEST(factor_at(rising, metres(1)).count == 11);
  BOOST_TEST(factor_at(falling, metres(1)).count == 11);
  BOOST_TEST(factor_at(falling, Micrometres{million + 1}).count == 10);
}

BOOST_AUTO_TEST_CASE(the_longest_and_steepest_curve_does_not_overflow) {
  const Curve<Micrometres> curve{{metres(0), {0}}, {metres(400'000), {thousand * billion}}};
  BOOST_TEST(factor_at(curve, metres(300'000)).count == 750 * billion);
}

}  // namespace sightline
