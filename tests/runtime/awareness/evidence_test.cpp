// Which evidence gives the last known position.
#include <boost/test/unit_test.hpp>

#include "support/test_simulation.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(sight_gives_the_feet_and_the_tick_of_its_sample) {
  TestSimulation world(sight_with("interval: 0.5s"));
  world.on(0).move(the_thief, in_view);
  world.on(1).move(the_thief, {6});
  BOOST_TEST(world.after(4).last_known() == "sight 0 at 5 0 0");
  BOOST_TEST(world.after(5).last_known() == "sight 5 at 6 0 0");
}

BOOST_AUTO_TEST_CASE(a_held_sample_does_not_replace_a_newer_noise) {
  TestSimulation world(sight_with("interval: 0.5s") + "hearing: {range: 9}");
  world.on(0).move(the_thief, in_view);
  world.on(2).noise(Metres{0, 0, 3});
  BOOST_TEST(world.after(4).last_known() == "hearing 2 at 0 0 3");
}

BOOST_AUTO_TEST_CASE(on_one_tick_damage_beats_touch_which_beats_sight_which_beats_hearing) {
  TestSimulation world(sight_with() + "hearing: {range: 9}, touch: true");
  world.on(0).move(the_thief, in_view);
  world.on(0).noise(Metres{1});
  BOOST_TEST(world.after(0).last_known() == "sight 0 at 5 0 0");
  world.on(1).move(the_thief, {0.5});
  BOOST_TEST(world.after(1).last_known() == "touch 1 at 0.5 0 0");
  world.on(2).hit();
  BOOST_TEST(world.after(2).last_known() == "damage 2 at 0.5 0 0");
}

BOOST_AUTO_TEST_CASE(hearing_gives_the_nearest_noise_and_of_those_the_least_position) {
  TestSimulation world("hearing: {range: 9}");
  for (const Metres at : {Metres{-6, 0, 0}, {4, 0, -3}, {3, 0, 4}, {3, 0, -4}, {3, 4, 0}}) {
    world.on(0).noise(at);
  }
  BOOST_TEST(world.after(0).last_known() == "hearing 0 at 3 0 -4");
}

BOOST_AUTO_TEST_CASE(below_suspicion_the_meter_is_kept_and_the_evidence_is_not) {
  TestSimulation world("hearing: {range: 9, amount: 20}, meter: {suspicious: 39, decay: 10}");
  world.on(0).noise(in_view);
  BOOST_TEST(world.after(1).last_known() == "none");
  world.on(2).noise(Metres{7});  // 20 - 1 + 20.
  BOOST_TEST(world.after(2).last_known() == "hearing 2 at 7 0 0");
  BOOST_TEST(world.states() == "2 suspicious");
}

BOOST_AUTO_TEST_CASE(an_alert_gives_the_position_only_if_its_observation_is_strictly_newer) {
  TestSimulation world("alerts: {range: 10, expiry: 1s}", {"ally: {hearing: {range: 3}}"});
  const ActorId same_tick = world.add("same tick", {0, 0, 5}, "ally");
  const ActorId earlier = world.add("earlier", {0, 0, -5}, "ally");
  world.on(1).noise(Metres{0, 0, -6});
  world.on(2).noise(Metres{0, 0, 6});
  world.on(2).hit();
  BOOST_TEST(world.after(3).last_known(same_tick) == "hearing 2 at 0 0 6");
  BOOST_TEST(world.last_known(earlier) == "alert 2 at -50 0 0");
  BOOST_TEST(world.after(12).last_known(earlier) == "hearing 1 at 0 0 -6");
}

}  // namespace sightline
