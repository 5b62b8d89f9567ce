// Touch and damage.
#include <boost/test/unit_test.hpp>

#include "support/test_simulation.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(contact_lasts_while_the_feet_are_within_both_radii) {
  TestSimulation world("touch: true, body: {radius: 0.7}");
  world.on(0).move(the_thief, {-1.001});
  world.on(2).move(the_thief, {-0.6, 0.8, 0});
  world.on(4).move(the_thief, {-0.6, 0.801, 0});
  BOOST_TEST(world.after(5).states() == "2 detected, 4 lost");
}

BOOST_AUTO_TEST_CASE(any_layer_between_the_eyes_prevents_contact) {
  TestSimulation world(sight_with("ignores: [glass]") + "touch: true",
                       {.boxes = {{{-0.3, 1.5, -1}, {-0.2, 2, 1}, "glass"}}});
  world.on(0).move(the_thief, {-0.5});
  world.on(3).simulation().set_present(0, false);
  BOOST_TEST(world.after(5).states() == "3 detected");
}

BOOST_AUTO_TEST_CASE(without_touch_only_damage_is_felt_and_that_at_any_distance) {
  TestSimulation world("", {.boxes = {{{2, 0, -9}, {3, 9, 9}}}});
  world.on(0).move(the_thief, {0.1});
  world.on(3).move(the_thief, {90'000});
  world.on(3).hit();
  BOOST_TEST(world.after(5).states() == "3 detected, 4 lost");
  BOOST_TEST(world.last_known() == "damage 3 at 90000 0 0");
}

BOOST_AUTO_TEST_CASE(damage_is_felt_by_its_victim_alone_and_only_from_a_target) {
  TestSimulation world("");
  const ActorId bystander = world.add("bystander", {0.1}, "guard");
  world.on(0).hit(the_guard, bystander);
  world.on(2).hit();
  BOOST_TEST(world.after(2).primaries() == "2 thief");
  BOOST_TEST(world.states(bystander) == "");
}

}  // namespace sightline
