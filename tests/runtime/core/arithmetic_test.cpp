#include <array>
#include <boost/test/unit_test.hpp>

#include "runtime/core/decimal.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/random.hpp"
#include "runtime/core/tick_rate.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(a_tie_rounds_towards_plus_infinity) {
  BOOST_TEST(divide_nearest(1500, 1000) == 2);
  BOOST_TEST(divide_nearest(-1500, 1000) == -1);
  BOOST_TEST(divide_nearest(-1501, 1000) == -2);
  BOOST_TEST(divide_nearest(4, 3) == 1);
  BOOST_TEST(divide_nearest(5, 3) == 2);
  BOOST_TEST(read_decimal("0.0000005", 6)->scaled == 1);
  BOOST_TEST(read_decimal("-0.0000005", 6)->scaled == 0);
  BOOST_TEST(read_decimal("-0.00000050001", 6)->scaled == -1);
}

BOOST_AUTO_TEST_CASE(decimals_are_read_exactly) {
  BOOST_TEST(read_decimal("010", 0)->scaled == 10);
  BOOST_TEST(read_decimal(".25", 3)->scaled == 250);
  BOOST_TEST(read_decimal("-1.5e3", 3)->scaled == -1'500'000);
  BOOST_TEST(read_decimal("1e-400", 9)->scaled == 0);
  BOOST_TEST(read_decimal("1e99999999999999999999", 0)->scaled == billion * billion);
  BOOST_TEST(read_decimal("12em", 0)->length == 2U);
  BOOST_TEST(read_decimal("0.1230", 3)->exact);
  BOOST_TEST(!read_decimal("0.1234", 3)->exact);
  for (const char* text : {"", "-", ".", ".nan", "+-1", "e5"}) BOOST_TEST(!read_decimal(text, 3));
}

BOOST_AUTO_TEST_CASE(decimals_are_written_exactly) {
  BOOST_TEST(decimal_text(-1500, 3) == "-1.5");
  BOOST_TEST(decimal_text(100, 0) == "100");
  BOOST_TEST(decimal_text(0, 6) == "0");
  BOOST_TEST(thousandths_text(-5) == "-0.005");
}

BOOST_AUTO_TEST_CASE(the_rounded_distance_is_what_is_compared) {
  BOOST_TEST(within({}, {10'000'499, 0, 0}, metres(10)));
  BOOST_TEST(!within({}, {10'000'500, 0, 0}, metres(10)));
  BOOST_TEST(!within({}, {10'000'500, 0, 0}, {10'000'999}));
  BOOST_TEST(distance({}, {30 * billion, 0, -40 * billion}).count == 50 * million);
}

BOOST_AUTO_TEST_CASE(square_roots_are_exact_beside_every_square) {
  Random random(1);
  for (int round = 0; round < 6200; ++round) {
    const std::int64_t root = random.between(1, std::int64_t{2} << (round % 62));
    BOOST_REQUIRE_EQUAL(square_root(Int128{root} * root), root);
    BOOST_REQUIRE_EQUAL(square_root(Int128{root} * root - 1), root - 1);
  }
}

BOOST_AUTO_TEST_CASE(spans_round_up_to_ticks) {
  const TickRate rate{30};
  BOOST_TEST(rate.ticks_up(milliseconds(100)).count == 3);
  BOOST_TEST(rate.ticks_up(milliseconds(101)).count == 4);
  BOOST_TEST(rate.ticks_down(milliseconds(99)).count == 2);
  BOOST_TEST(rate.ticks_up(rate.time(Ticks{7})).count == 7);
  BOOST_TEST(TickRate{16}.nearest_millisecond(Ticks{1}) == 63);
}

BOOST_AUTO_TEST_CASE(two_limbs_agree_with_the_compilers_integer) {
  Random random(2);
  const auto same = [](TwoLimbInt ours, Int128 theirs) {
    return static_cast<std::int64_t>(ours) == static_cast<std::int64_t>(theirs) &&
           static_cast<std::int64_t>(ours >> 64) == static_cast<std::int64_t>(theirs >> 64);
  };
  const auto any = [&] {
    const auto bits = static_cast<std::int64_t>(random.next());
    return (bits >> random.between(2, 62)) | 1;
  };
  for (int round = 0; round < 5000; ++round) {
    const std::array factors{any(), any(), any(), any()};
    const TwoLimbInt a = TwoLimbInt{factors[0]} * factors[1];
    const TwoLimbInt b = TwoLimbInt{factors[2]} * factors[3];
    const Int128 x = Int128{factors[0]} * factors[1];
    const Int128 y = Int128{factors[2]} * factors[3];
    const int shift = round % 127;
    BOOST_REQUIRE(same(a + b, x + y) && same(a - b, x - y));
    BOOST_REQUIRE(same(a / b, x / y) && same(a % b, x % y));
    BOOST_REQUIRE(same(a >> shift, x >> shift) && same(a << shift, x << shift));
    BOOST_REQUIRE((a < b) == (x < y));
  }
}

}  // namespace sightline
