// Which target is the primary.
#include <boost/test/unit_test.hpp>

#include "support/test_simulation.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(a_detected_target_beats_a_nearer_suspect_of_a_stronger_sense) {
  TestSimulation world(sight_with() + "hearing: {range: 9}, primary: {priority: [hearing, sight]}");
  const ActorId rival = world.add("rival", {-1});
  world.on(0).noise({}, rival);
  world.on(2).move(the_thief, {9});
  BOOST_TEST(world.after(5).primaries() == "0 rival, 2 thief");
}

BOOST_AUTO_TEST_CASE(a_stronger_sense_wins_for_as_long_as_it_is_held) {
  TestSimulation world(sight_with() + "primary: {hold: 0.5s}");
  const ActorId rival = world.add("rival", {8});
  world.on(0).move(the_thief, {3});
  world.on(2).hit(the_guard, rival);
  BOOST_TEST(world.after(20).primaries() == "0 thief, 2 rival, 8 thief");
}

BOOST_AUTO_TEST_CASE(a_sense_that_is_not_listed_counts_as_none) {
  TestSimulation world(sight_with() + "primary: {priority: [sight]}");
  const ActorId rival = world.add("rival", {-1});
  world.on(0).move(the_thief, {9});
  world.on(2).hit(the_guard, rival);
  BOOST_TEST(world.after(5).primaries() == "0 thief");
}

BOOST_AUTO_TEST_CASE(lost_beats_suspicious_but_only_once_their_senses_are_equal) {
  TestSimulation world("hearing: {range: 9}, primary: {hold: 0s}");
  const ActorId rival = world.add("rival", {1});
  world.on(0).hit();
  world.on(3).noise({}, rival);
  BOOST_TEST(world.after(9).primaries() == "0 thief, 3 rival, 4 thief");
}

BOOST_AUTO_TEST_CASE(a_rival_of_equal_rank_must_be_nearer_by_more_than_the_margin) {
  TestSimulation world(sight_with() + "primary: {margin: 2}");
  const ActorId rival = world.add("rival", {5.001});
  world.on(0).move(the_thief, {5});
  world.on(2).move(rival, {3});
  world.on(4).move(rival, {2.999});
  BOOST_TEST(world.after(9).primaries() == "0 thief, 4 rival");
}

BOOST_AUTO_TEST_CASE(distance_is_to_the_last_known_position) {
  TestSimulation world("hearing: {range: 9}");
  const ActorId rival = world.add("rival", {4});
  world.on(0).noise({}, rival);
  world.on(0).noise(Metres{3});  // By the thief, who is 50 m away.
  BOOST_TEST(world.after(0).primaries() == "0 thief");
}

BOOST_AUTO_TEST_CASE(a_tie_goes_to_the_least_name_in_bytes) {
  TestSimulation world(sight_with());
  for (const char* name : {"abe", "Zed", "zoe"}) world.add(name, in_view);
  BOOST_TEST(world.after(0).primaries() == "0 Zed");
}

BOOST_AUTO_TEST_CASE(there_is_none_once_the_last_target_is_forgotten) {
  TestSimulation world("memory: {lost: 1s}");
  world.on(0).hit();
  BOOST_TEST(world.after(20).primaries() == "0 thief, 11 nobody");
}

}  // namespace sightline
