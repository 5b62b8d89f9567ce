#include "runtime/core/trigonometry.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

#include "runtime/core/random.hpp"

namespace sightline {
namespace {

constexpr long double radians_per_degree = std::numbers::pi_v<long double> / 180;

Direction looking(Millidegrees facing, Millidegrees pitch) {
  return view_direction(rotation(to_nanodegrees(facing)), rotation(to_nanodegrees(pitch)));
}

}  // namespace

BOOST_AUTO_TEST_CASE(sines_agree_with_the_standard_library) {
  Random random(3);
  for (int round = 0; round < 5000; ++round) {
    const Nanodegrees angle{random.between(-720 * billion, 720 * billion)};
    const long double radians = angle.count * radians_per_degree / billion;
    const Rotation ours = rotation(angle);
    BOOST_REQUIRE_SMALL(ours.sine * 0x1p-62L - std::sin(radians), 1e-14L);
    BOOST_REQUIRE_SMALL(ours.cosine * 0x1p-62L - std::cos(radians), 1e-14L);
  }
}

BOOST_AUTO_TEST_CASE(a_half_micrometre_rounds_up_at_sixty_degrees) {
  BOOST_TEST(turn(rotation(degrees(60)), {1'000'001}, {}).x == 500'001);
  BOOST_TEST(turn(rotation(degrees(120)), {1'000'001}, {}).x == -500'000);
}

BOOST_AUTO_TEST_CASE(right_of_plus_x_is_plus_z) {
  BOOST_CHECK((turn(rotation({}), {}, {5}) == Point{0, 0, 5}));
  BOOST_CHECK((turn(rotation(degrees(90)), {3}, {5}) == Point{-5, 0, 3}));
}

BOOST_AUTO_TEST_CASE(angles_at_the_extremes) {
  BOOST_TEST(angle_between({}, {}).count == 0);
  BOOST_TEST(angle_between({}, {1, 0, 0}).count == 0);
  BOOST_TEST(angle_between({}, {-200 * billion, 0, 0}).count == 180'000);
  BOOST_TEST(angle_between(looking({}, {90'000}), {0, 1, 1}).count == 45'000);
}

BOOST_AUTO_TEST_CASE(angles_agree_with_the_standard_library) {
  Random random(4);
  for (int round = 0; round < 5000; ++round) {
    const Millidegrees facing{random.between(-360'000, 360'000)};
    const Millidegrees pitch{random.between(-90'000, 90'000)};
    const std::int64_t size = std::int64_t{1000} << (round % 28);
    const Point to{random.between(-size, size), random.between(-size, size),
                   random.between(-size, size)};
    const long double yaw = facing.count * radians_per_degree / 1000;
    const long double tilt = pitch.count * radians_per_degree / 1000;
    const long double along =
        std::cos(tilt) * (to.x * std::cos(yaw) + to.z * std::sin(yaw)) + to.y * std::sin(tilt);
    const long double length = std::hypot(to.x * 1.L, to.y * 1.L, to.z * 1.L);
    BOOST_REQUIRE_EQUAL(angle_between(looking(facing, pitch), to).count,
                        std::llround(std::acos(along / length) / radians_per_degree * 1000));
  }
}

}  // namespace sightline
