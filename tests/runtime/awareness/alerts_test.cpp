// Who is alerted, when, and for how long.
#include <boost/test/unit_test.hpp>

#include "support/test_simulation.hpp"

namespace sightline {

namespace {

std::string alerts_with(const std::string& more_keys = "") {
  return "alerts: {range: 10, expiry: 1s, " + more_keys + "}, ";
}

// An ally neither senses nor relays. The veteran's alerts last longer than the guard's.
const TestSetup with_allies{"ally: {}, veteran: {alerts: {range: 10, expiry: 5s}}"};
constexpr Metres beside{0, 0, 5};

}  // namespace

BOOST_AUTO_TEST_CASE(an_alert_makes_a_friend_in_range_suspicious_until_it_expires) {
  TestSimulation world(alerts_with(), with_allies);
  const ActorId on_edge = world.add("on the edge", {0, 6, 8}, "ally");
  const ActorId beyond = world.add("beyond", {0, 6, 8.001}, "ally");
  world.on(0).hit();
  BOOST_TEST(world.after(20).alerts(on_edge) == "1 from guard, 10 expired");
  BOOST_TEST(world.states(on_edge) == "1 suspicious, 10 forgotten");
  BOOST_TEST(world.alerts(beyond) == "");
}

BOOST_AUTO_TEST_CASE(a_delay_does_not_put_off_the_expiry) {
  for (const auto& [delay, wanted] : {std::pair("delay: 0.31s", "4 from guard, 10 expired"),
                                      {"delay: 0.9s", "9 from guard, 10 expired"},
                                      {"delay: 1s", ""}}) {
    TestSimulation world(alerts_with(delay), with_allies);
    const ActorId ally = world.add("ally", beside, "ally");
    world.on(0).hit();
    BOOST_TEST(world.after(20).alerts(ally) == wanted);
  }
}

BOOST_AUTO_TEST_CASE(the_expiry_counts_from_the_sample_and_not_from_the_detection) {
  TestSimulation world(sight_with("interval: 0.5s") + alerts_with() + "acquire: {delay: 0.3s}",
                       with_allies);
  const ActorId ally = world.add("ally", beside, "ally");
  world.on(0).move(the_thief, in_view);
  BOOST_TEST(world.after(20).alerts(ally) == "4 from guard, 10 expired");
}

BOOST_AUTO_TEST_CASE(range_is_measured_on_the_tick_of_sending) {
  TestSimulation world(alerts_with("delay: 0.5s"), with_allies);
  const ActorId leaving = world.add("leaving", beside, "ally");
  const ActorId coming = world.add("coming", far_behind, "ally");
  world.on(0).hit();
  world.on(1).move(leaving, far_behind);
  world.on(1).move(coming, beside);
  BOOST_TEST(world.after(9).alerts(leaving) == "5 from guard");
  BOOST_TEST(world.alerts(coming) == "");
}

BOOST_AUTO_TEST_CASE(only_friends_who_watch_for_the_target_and_are_active_are_alerted) {
  TestSimulation world(alerts_with("delay: 0.5s"),
                       {"ally: {}, wolf: {team: wolves}, medic: {detects: [friendly]}"});
  const ActorId wolf = world.add("wolf", beside, "wolf");
  const ActorId medic = world.add("medic", beside, "medic");
  const ActorId waking = world.add("waking", beside, "ally");
  const ActorId dozing = world.add("dozing", beside, "ally");
  const ActorId napping = world.add("napping", beside, "ally");
  Simulation& simulation = world.simulation();
  simulation.set_presence(waking, Presence::disabled);
  world.on(0).hit();
  world.on(2);
  simulation.set_presence(waking, Presence::active);
  simulation.set_presence(dozing, Presence::disabled);
  simulation.set_presence(napping, Presence::disabled);
  world.on(4);
  simulation.set_presence(napping, Presence::active);
  world.after(9);
  for (const ActorId actor : {wolf, medic, waking, dozing}) BOOST_TEST(world.alerts(actor) == "");
  BOOST_TEST(world.alerts(napping) == "5 from guard");
}

BOOST_AUTO_TEST_CASE(repeats_count_from_the_detection_and_need_the_target_confirmed) {
  TestSimulation world(sight_with() + alerts_with("repeat: 0.3s") + "release: {delay: never}",
                       with_allies);
  const ActorId ally = world.add("ally", beside, "ally");
  world.on(1).move(the_thief, in_view);
  world.on(6).move(the_thief, far_behind);  // So nothing is sent on tick 7.
  world.on(9).move(the_thief, in_view);
  world.on(11).move(the_thief, far_behind);
  BOOST_TEST(world.after(30).alerts(ally) ==
             "2 from guard, 5 from guard, 11 from guard, 20 expired");
}

BOOST_AUTO_TEST_CASE(a_relay_keeps_the_origins_hops_and_expiry_and_skips_the_origin) {
  TestSimulation world(alerts_with("hops: 2"), with_allies);
  const ActorId first = world.add("first", {0, 0, 8}, "veteran");
  const ActorId second = world.add("second", {0, 0, 16}, "veteran");
  const ActorId third = world.add("third", {0, 0, 24}, "veteran");
  world.add("silent", {0, 0, -8}, "ally");
  const ActorId past_silent = world.add("past silent", {0, 0, -16}, "ally");
  world.on(0).hit();
  BOOST_TEST(world.after(20).alerts(first) == "1 from guard, 10 expired");
  BOOST_TEST(world.alerts(second) == "2 from first, 10 expired");
  for (const ActorId actor : {third, past_silent, the_guard}) BOOST_TEST(world.alerts(actor) == "");
}

BOOST_AUTO_TEST_CASE(a_friend_who_has_the_target_detected_and_confirmed_takes_no_alert) {
  TestSimulation world(alerts_with(), {"ally: {release: {delay: never}}"});
  const ActorId confirming = world.add("confirming", beside, "ally");
  const ActorId remembering = world.add("remembering", beside, "ally");
  for (const ActorId victim : {the_guard, confirming, remembering}) world.on(0).hit(victim);
  world.on(1).hit(confirming);
  BOOST_TEST(world.after(5).alerts(confirming) == "");
  BOOST_TEST(world.alerts(remembering) == "1 from guard");
}

BOOST_AUTO_TEST_CASE(
    only_a_strictly_newer_observation_replaces_an_alert_even_if_it_expires_sooner) {
  for (const auto& [tick, wanted] : {std::pair(0, "1 from veteran, 50 expired"),
                                     {1, "1 from veteran, 4 from guard, 11 expired"}}) {
    TestSimulation world(alerts_with("delay: 0.3s"), with_allies);
    const ActorId ally = world.add("ally", beside, "ally");
    world.on(0).hit(world.add("veteran", beside, "veteran"));
    world.on(tick).hit();
    BOOST_TEST(world.after(60).alerts(ally) == wanted);
  }
}

BOOST_AUTO_TEST_CASE(
    of_alerts_that_arrive_together_the_latest_expiry_wins_and_then_the_least_name) {
  TestSimulation world(alerts_with(), with_allies);
  const ActorId ally = world.add("ally", beside, "ally");
  world.on(0).hit();
  for (const char* name : {"y", "x", "z"}) world.on(0).hit(world.add(name, beside, "veteran"));
  BOOST_TEST(world.after(5).alerts(ally) == "1 from x");
}

BOOST_AUTO_TEST_CASE(a_wind_up_sends_the_evidence_of_its_end_and_holds_back_repeats) {
  TestSimulation world(sight_with() + alerts_with("windup: 0.5s, repeat: 0.4s"), with_allies);
  const ActorId ally = world.add("ally", beside, "ally");
  world.on(0).move(the_thief, in_view);
  world.on(5).move(the_thief, {7});
  BOOST_TEST(world.after(6).last_known(ally) == "alert 5 at 7 0 0");
  BOOST_TEST(world.after(9).alerts(ally) == "6 from guard, 9 from guard");
}

BOOST_AUTO_TEST_CASE(a_wind_up_outlasts_losing_the_target_but_not_forgetting_it) {
  for (const auto& [memory, wanted] :
       {std::pair("memory: {lost: 0.5s}", "6 from guard"), {"memory: {lost: 0.4s}", ""}}) {
    TestSimulation world(alerts_with("windup: 0.5s") + memory, with_allies);
    const ActorId ally = world.add("ally", beside, "ally");
    world.on(0).hit();  // It is lost on tick 1.
    BOOST_TEST(world.after(9).alerts(ally) == wanted);
  }
}

BOOST_AUTO_TEST_CASE(a_wind_up_does_not_hold_back_a_relay) {
  TestSimulation world(alerts_with("windup: 0.5s"),
                       {"ally: {}, scout: {alerts: {range: 10, expiry: 1s, hops: 2}}"});
  const ActorId ally = world.add("ally", beside, "ally");
  world.on(0).hit(world.add("scout", {0, 0, -8}, "scout"));
  world.on(0).hit();
  BOOST_TEST(world.after(9).alerts(ally) == "2 from guard");
}

BOOST_AUTO_TEST_CASE(an_alert_on_suspicion_is_sent_once_and_only_for_what_was_sensed) {
  TestSimulation world(alerts_with("from: suspicious") + "hearing: {range: 2}", with_allies);
  const ActorId second = world.add("second", {0, 0, 8}, "guard");
  const ActorId ally = world.add("ally", {0, 0, 16}, "ally");
  world.on(0).noise(Metres{1});
  world.on(3).noise(Metres{1});
  BOOST_TEST(world.after(9).alerts(second) == "1 from guard");
  BOOST_TEST(world.alerts(ally) == "");
}

}  // namespace sightline
