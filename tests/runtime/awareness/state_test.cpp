// When a pair changes its state.
#include <boost/test/unit_test.hpp>

#include "support/test_simulation.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(
    by_default_a_target_is_detected_and_lost_at_once_and_remembered_for_ten_seconds) {
  TestSimulation world(sight_with());
  world.on(2).move(the_thief, in_view);
  world.on(5).move(the_thief, far_behind);
  BOOST_TEST(world.after(120).states() == "2 detected, 5 lost, 105 forgotten");
}

BOOST_AUTO_TEST_CASE(the_acquire_delay_is_rounded_up_and_starts_again_after_a_gap) {
  TestSimulation world(sight_with() + "acquire: {delay: 0.21s}");
  world.on(0).move(the_thief, in_view);
  world.on(3).move(the_thief, far_behind);
  world.on(4).move(the_thief, in_view);
  BOOST_TEST(world.after(9).states() == "0 suspicious, 7 detected");
}

BOOST_AUTO_TEST_CASE(the_acquire_delay_runs_from_the_threshold) {
  TestSimulation world(sight_with("gain: 100") +
                       "meter: {decay: 10}, acquire: {threshold: 40, delay: 0.2s}");
  world.on(0).move(the_thief, in_view);  // The meter is 40 on tick 3.
  BOOST_TEST(world.after(9).states() == "0 suspicious, 5 detected");
}

BOOST_AUTO_TEST_CASE(a_held_verdict_is_not_another_sample) {
  TestSimulation world(sight_with("interval: 0.3s") + "acquire: {samples: 3}");
  world.on(0).move(the_thief, in_view);
  BOOST_TEST(world.after(9).states() == "0 suspicious, 6 detected");
}

BOOST_AUTO_TEST_CASE(the_samples_must_be_of_one_sight) {
  TestSimulation world(R"(acquire: {samples: 2},
      sight: {near: {range: 5, fov: 90}, far: {range: 10, min_range: 6, fov: 90}})");
  world.on(0).move(the_thief, {3});
  world.on(1).move(the_thief, {8});
  BOOST_TEST(world.after(5).states() == "0 suspicious, 2 detected");
}

BOOST_AUTO_TEST_CASE(damage_touch_and_a_ring_that_acquires_detect_without_delay) {
  const std::string keys =
      "acquire: {delay: 5s}, touch: true, hearing: {range: 9, amount: 1, acquires: true}";
  TestSimulation hurt(keys);
  TestSimulation touched(keys);
  TestSimulation startled(keys);
  hurt.on(2).hit();
  touched.on(2).move(the_thief, {-0.5});
  startled.on(2).noise(in_view);
  for (TestSimulation* world : {&hurt, &touched, &startled}) {
    BOOST_TEST(world->after(2).states() == "2 detected");
    BOOST_TEST(world->meter() == 100);
  }
}

BOOST_AUTO_TEST_CASE(a_noise_that_fills_the_meter_does_not_detect) {
  TestSimulation world("hearing: {range: 9}");
  world.on(0).noise(in_view);
  BOOST_TEST(world.after(0).meter() == 100);
  BOOST_TEST(world.after(60).states() == "0 suspicious, 50 forgotten");
}

BOOST_AUTO_TEST_CASE(the_release_delay_starts_again_with_each_sighting) {
  TestSimulation world(sight_with() + "release: {delay: 0.5s}");
  world.on(0).move(the_thief, in_view);
  world.on(2).move(the_thief, far_behind);
  world.on(7).move(the_thief, in_view);  // On the tick that would have lost it.
  world.on(8).move(the_thief, far_behind);
  BOOST_TEST(world.after(20).states() == "0 detected, 13 lost");
}

BOOST_AUTO_TEST_CASE(the_release_delay_runs_from_the_threshold) {
  TestSimulation world("meter: {decay: 100}, release: {threshold: 70, delay: 0.2s}");
  world.on(0).hit();  // The meter is 70 on tick 3.
  BOOST_TEST(world.after(9).states() == "0 detected, 5 lost");
}

BOOST_AUTO_TEST_CASE(never_is_never_met) {
  TestSimulation unreleased("release: {delay: never}");
  unreleased.on(0).hit();
  BOOST_TEST(unreleased.after(1000).states() == "0 detected");
  TestSimulation unforgotten("memory: {lost: never}");
  unforgotten.on(0).hit();
  BOOST_TEST(unforgotten.after(1000).states() == "0 detected, 1 lost");
}

BOOST_AUTO_TEST_CASE(reacquire_holds_only_while_the_target_is_lost) {
  TestSimulation world(sight_with() +
                       "acquire: {delay: 0.5s}, reacquire: {delay: 0.1s}, memory: {lost: 1s}");
  world.on(0).move(the_thief, in_view);
  world.on(6).move(the_thief, far_behind);
  world.on(8).move(the_thief, in_view);
  world.on(10).move(the_thief, far_behind);
  world.on(30).move(the_thief, in_view);
  BOOST_TEST(world.after(40).states() ==
             "0 suspicious, 5 detected, 6 lost, 9 detected, 10 lost, 20 forgotten, "
             "30 suspicious, 35 detected");
}

BOOST_AUTO_TEST_CASE(new_evidence_renews_a_suspicion_and_the_memory_of_a_lost_target) {
  const std::string keys = "hearing: {range: 9}, memory: {suspicious: 1s, lost: 2s}";
  TestSimulation suspected(keys);
  suspected.on(0).noise(in_view);
  suspected.on(6).noise(in_view);
  BOOST_TEST(suspected.after(40).states() == "0 suspicious, 16 forgotten");
  TestSimulation lost(keys);
  lost.on(0).hit();
  lost.on(6).noise(in_view);
  BOOST_TEST(lost.after(40).states() == "0 detected, 1 lost, 26 forgotten");
}

BOOST_AUTO_TEST_CASE(becoming_forgotten_empties_the_meter) {
  TestSimulation world(
      "hearing: {range: 9, amount: 40}, meter: {decay: 10}, memory: {suspicious: 0.5s}");
  world.on(0).noise(in_view);
  BOOST_TEST(world.after(4).meter() == 36);
  BOOST_TEST(world.after(5).meter() == 0);
  BOOST_TEST(world.last_known() == "none");
}

BOOST_AUTO_TEST_CASE(a_target_that_is_forgotten_in_view_starts_its_delay_again) {
  TestSimulation world(sight_with() + "acquire: {delay: 0.2s}");
  world.on(0).move(the_thief, in_view);
  world.on(5).simulation().forget(the_guard, the_thief);
  BOOST_TEST(world.after(9).states() ==
             "0 suspicious, 2 detected, 5 forgotten, 5 suspicious, 7 detected");
}

BOOST_AUTO_TEST_CASE(the_release_delay_does_not_count_towards_reacquiring) {
  TestSimulation world(sight_with() + "release: {delay: 0.3s}, reacquire: {delay: 0.3s}");
  world.on(0).move(the_thief, in_view);
  world.on(1).move(the_thief, far_behind);
  world.on(5).move(the_thief, in_view);
  BOOST_TEST(world.after(9).states() == "0 detected, 4 lost, 8 detected");
}

BOOST_AUTO_TEST_CASE(a_clue_that_is_seen_and_touched_is_only_suspicious) {
  TestSimulation world(sight_with() + "touch: true");
  const ActorId body = world.simulation().add_actor({.name = "body", .kind = ActorKind::object},
                                                    {Metres{0.5}.point()});
  BOOST_TEST(word(world.after(9).simulation().pair(the_guard, body).state) == "suspicious");
}

BOOST_AUTO_TEST_CASE(a_forgotten_target_still_counts_for_alertness) {
  TestSimulation world(sight_with("when: [forgotten]") + "memory: {lost: 1s}");
  const ActorId rival = world.add("rival", far_behind);
  world.on(0).move(the_thief, in_view);
  world.on(0).hit(the_guard, rival);  // It is lost on tick 1, and forgotten on 11.
  BOOST_TEST(world.after(12).states() == "12 detected");
}

}  // namespace sightline
