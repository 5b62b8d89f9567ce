#include <boost/test/unit_test.hpp>

#include "runtime/senses/hearing.hpp"
#include "runtime/senses/sight_shape.hpp"
#include "runtime/senses/speed_gate.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(speed_is_rounded_once) {
  const Instant tick = TickRate::instant(Ticks{1});
  // 1.4995 mm in a millisecond; rounding the distance first would give 1 m/s.
  BOOST_TEST(measure_speed({2999, 0, 0}, tick * 2, {1000}).count == 1500);
  BOOST_TEST(measure_speed({2998, 0, 0}, tick * 2, {1000}).count == 1499);
  BOOST_TEST(measure_speed({120 * billion, 0, 160 * billion}, tick, {1000}).count == 200 * billion);
}

BOOST_AUTO_TEST_CASE(a_rings_reach_is_the_exact_product) {
  BOOST_TEST(ring_reach(metres(3), {billion / 10}, {billion / 10 * 7}).count == 210'000);
}

BOOST_AUTO_TEST_CASE(a_cones_edges_are_decided_by_the_rounded_measurements) {
  const SightPolicy policy{
      .range = metres(100), .fov = degrees(90), .lose_range = metres(100), .lose_fov = degrees(90)};
  SceneQuery empty({});
  const Sight sight(policy, {}, empty);
  const View along_x;
  const Shape eye_at_feet(Body{.eye = {}});
  const Pose pose;
  const SightQuery query{sight, along_x, {&eye_at_feet, &pose, nullptr}};
  BOOST_TEST(test_shape(query, {100'000'499, 0, 0}).sees);
  BOOST_CHECK(test_shape(query, {100'000'500, 0, 0}).why == Why::range);
  // tan(45.0005 degrees) is 1.0000174534.
  BOOST_TEST(test_shape(query, {10 * million, 10'000'174, 0}).sees);
  BOOST_TEST(!test_shape(query, {10 * million, 10'000'175, 0}).sees);
  BOOST_TEST(test_shape(query, {}).sees);
}

}  // namespace sightline
