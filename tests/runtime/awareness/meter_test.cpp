// The meter: what feeds it, and when it decays.
#include <boost/test/unit_test.hpp>

#include "support/test_simulation.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(sight_fills_the_meter_by_its_gain) {
  TestSimulation world(sight_with("gain: 25") + "meter: {suspicious: 30, decay: 10}");
  world.on(0).move(the_thief, in_view);
  BOOST_TEST(world.after(0).meter() == 2.5);
  BOOST_TEST(world.after(38).meter() == 97.5);
  BOOST_TEST(world.after(45).meter() == 100);
  BOOST_TEST(world.states() == "11 suspicious, 39 detected");
}

BOOST_AUTO_TEST_CASE(three_thirds_fill_the_meter) {
  TestSimulation world(sight_with("gain: 100") + "meter: {decay: 10}", {.tick_rate = 3});
  world.on(0).move(the_thief, in_view);
  BOOST_TEST(world.after(5).states() == "0 suspicious, 2 detected");
}

BOOST_AUTO_TEST_CASE(of_two_sights_only_the_greater_gain_counts) {
  TestSimulation world(R"(meter: {decay: 10},
      sight: {a: {range: 9, fov: 90, gain: 30}, b: {range: 9, fov: 90, gain: 10}})");
  world.on(0).move(the_thief, in_view);
  BOOST_TEST(world.after(4).meter() == 15);
}

BOOST_AUTO_TEST_CASE(decay_waits_for_its_delay_and_stops_at_zero) {
  TestSimulation world(sight_with("gain: 100") + "meter: {decay: 150, decay_delay: 0.3s}");
  world.on(0).move(the_thief, in_view);
  world.on(5).move(the_thief, far_behind);
  BOOST_TEST(world.after(7).meter() == 50);
  BOOST_TEST(world.after(8).meter() == 35);
  BOOST_TEST(world.after(10).meter() == 5);
  BOOST_TEST(world.after(11).meter() == 0);
}

BOOST_AUTO_TEST_CASE(by_default_the_meter_empties_at_once) {
  TestSimulation world("hearing: {range: 9, amount: 40}");
  world.on(0).noise(in_view);
  BOOST_TEST(world.after(0).meter() == 40);
  BOOST_TEST(world.after(1).meter() == 0);
}

BOOST_AUTO_TEST_CASE(noises_add_up_to_the_cap_and_hold_the_meter_there) {
  TestSimulation world("hearing: {range: 9, amount: 20, cap: 50}, meter: {decay: 10}");
  world.on(0).noise(in_view);
  world.on(0).noise(in_view);
  BOOST_TEST(world.after(0).meter() == 40);
  world.on(1).noise(in_view);
  BOOST_TEST(world.after(1).meter() == 50);
  world.on(2).noise(in_view);
  BOOST_TEST(world.after(2).meter() == 50);
  BOOST_TEST(world.after(3).meter() == 49);
}

BOOST_AUTO_TEST_CASE(a_noise_is_added_after_the_gain_and_does_not_feed_a_meter_above_the_cap) {
  TestSimulation world(sight_with("gain: 300") +
                       "hearing: {range: 9, amount: 40, cap: 50}, meter: {decay: 10}");
  world.on(0).move(the_thief, in_view);
  world.on(0).noise();
  BOOST_TEST(world.after(0).meter() == 50);  // The other order would give 70.
  BOOST_TEST(world.after(1).meter() == 80);
  world.on(2).move(the_thief, far_behind);
  world.on(2).noise(in_view);
  BOOST_TEST(world.after(2).meter() == 79);
}

BOOST_AUTO_TEST_CASE(a_noise_does_not_feed_a_detected_pair) {
  TestSimulation world("hearing: {range: 9}, meter: {decay: 100}, release: {delay: never}");
  world.on(0).hit();
  world.on(1).noise(in_view);
  BOOST_TEST(world.after(1).meter() == 90);
}

BOOST_AUTO_TEST_CASE(a_ring_without_an_amount_does_not_put_off_the_decay) {
  TestSimulation world(R"(meter: {decay: 10},
      hearing: {rings: [{range: 2, amount: 30}, {range: 9, amount: 0}]})");
  world.on(0).noise(Metres{1});
  world.on(1).noise(in_view);
  BOOST_TEST(world.after(1).meter() == 29);
}

BOOST_AUTO_TEST_CASE(hidden_damage_raises_the_meter_to_suspicion_and_never_lowers_it) {
  TestSimulation world("hearing: {range: 9, amount: 40}, meter: {suspicious: 30, decay: 10}");
  const Damage hidden{.source = the_thief, .victim = the_guard, .hidden = true};
  world.on(0).simulation().report(hidden);
  BOOST_TEST(world.after(0).meter() == 30);
  world.on(1).noise(in_view);
  world.on(2).simulation().report(hidden);
  BOOST_TEST(world.after(2).meter() == 70);
  BOOST_TEST(world.last_known() == "damage 2 at 0 0 0");
  BOOST_TEST(world.states() == "0 suspicious");
}

}  // namespace sightline
