// Routes through scenes whose answers are worked out by hand, on both sides of each limit.
#include <boost/test/unit_test.hpp>
#include <string>

#include "harness/route/path_replay.hpp"
#include "harness/route/route_wording.hpp"
#include "harness/route/slack.hpp"
#include "harness/suite/route_check.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// The thief's body fits in the corridor's middle 40 cm. So a sense that reaches 1 m from the guard
// covers 1.96 m of his way at the walls, and 2 m in the middle.
struct Corridor {
  std::string guard = "sight: {main: {range: 1, fov: 360}}";
  std::string guard_keys;
  std::string thief_keys;
  std::string boxes;
  std::string level;
  std::string more;

  Scenario asking(const std::string& keys) const {
    return scenario_from_text("policy: {archetypes: {guard: {" + guard + "}}}\nduration: 16s\n" +
                              "level: {" + level + "boxes: {" + boxes +
                              "north: {min: [-1, 0, 0.5], max: [11, 3, 0.6]}, south: {min: [-1, 0, "
                              "-0.6], max: [11, 3, -0.5]}," +
                              "west: {min: [-1, 0, -0.6], max: [-0.5, 3, 0.6]}, east: {min: [10.5, "
                              "0, -0.6], max: [11, 3, 0.6]}}}\n" +
                              "actors:\n  guard: {" + guard_keys +
                              "archetype: guard, at: [5, 0]}\n" + "  thief: {" + thief_keys +
                              "at: [0, 0]}\n" + more + "expect: [{route: ghost, to: [10, 0], " +
                              keys + "}]\n");
  }

  // "found", or what stops the nearest try.
  std::string answer(const std::string& keys) const {
    const Scenario scenario = asking(keys);
    const RouteAnswer found = search_route(scenario, scenario.routes.front().question);
    if (found.path) return "found";
    const Stop& stop = found.stops.front();
    return std::string(word(stop.cause)) + ' ' + stopper_name(stop, scenario);
  }
};

BOOST_AUTO_TEST_SUITE(routes)

// He must be outside on the last tick before the guard is disabled, and on the first after: 50 ms
// more than the span.
BOOST_AUTO_TEST_CASE(a_window_with_one_tick_to_spare_is_found_wherever_it_falls) {
  for (const int start : {5000, 5050, 5150, 5350}) {
    const auto disabled_for = [&](int span) {
      return Corridor{.guard_keys = "disabled: [[" + std::to_string(start) + "ms, " +
                                    std::to_string(start + span) + "ms]], "};
    };
    BOOST_TEST(disabled_for(2000).answer("speed: 1") == "found");
    BOOST_TEST(disabled_for(1900).answer("speed: 1") == "detected guard");
  }
}

BOOST_AUTO_TEST_CASE(a_door_is_passed_only_while_it_is_open) {
  const auto door = [](const std::string& present) {
    return Corridor{
        .guard_keys = "disabled: [[0s, never]], ",
        .boxes = "door: {min: [3, 0, -0.5], max: [3.1, 2, 0.5], present: " + present + "}, "};
  };
  // From his radius before it to its far side is 0.4 m.
  BOOST_TEST(door("[[0s, 5.3s], [5.8s, never]]").answer("speed: 1") == "found");
  BOOST_TEST(door("[[0s, 5.3s], [5.6s, never]]").answer("speed: 1") == "door door");
  // Its far side is 3.1 m away, so he is clear of it at 3.15 s.
  BOOST_TEST(door("[[3.2s, never]]").answer("speed: 1") == "found");
  BOOST_TEST(door("[[3.15s, never]]").answer("speed: 1") == "door door");
  // He waits his radius from its near side, which is 7.3 m from the goal.
  BOOST_TEST(door("[[0s, 8.6s]]").answer("speed: 1") == "found");
  BOOST_TEST(door("[[0s, 8.8s]]").answer("speed: 1") == "door door");
}

BOOST_AUTO_TEST_CASE(the_deadline_is_met_to_the_tick) {
  const Corridor empty{.guard_keys = "disabled: [[0s, never]], "};
  BOOST_TEST(empty.answer("speed: 2, by: 5s") == "found");
  BOOST_TEST(empty.answer("speed: 2, by: 4.95s") == "late ");
}

// The crossing takes 39 to 41 ticks.
BOOST_AUTO_TEST_CASE(the_meter_is_counted) {
  const auto gaining = [](const std::string& gain) {
    return Corridor{.guard = "sight: {main: {range: 1, fov: 360, gain: " + gain +
                             "}}, meter: {suspicious: 60, decay: 1}"};
  };
  BOOST_TEST(gaining("48").answer("speed: 1, by: 11s") == "found");
  BOOST_TEST(gaining("52").answer("speed: 1, by: 11s") == "detected guard");
  BOOST_TEST(gaining("29").answer("speed: 1, by: 11s, never: noticed") == "found");
  BOOST_TEST(gaining("31").answer("speed: 1, by: 11s, never: noticed") == "noticed guard");
}

// Each lamp costs 70 points, so 40 must decay between them: 4 s, of which the walk takes 2.
BOOST_AUTO_TEST_CASE(he_waits_in_the_dark_for_the_meter_to_fall) {
  const Corridor lit{
      .guard =
          "sight: {main: {range: 9, fov: 360, gain: 35, gain_by_light: [{light: 0, factor: 0},"
          "{light: 1, factor: 1}]}}, meter: {suspicious: 100, decay: 10}",
      .thief_keys = "light: 0, ",
      .level =
          "volumes: {a: {kind: light, min: [2.01, -1, -1], max: [4.01, 1, 1], light: 1},"
          "b: {kind: light, min: [6.01, -1, -1], max: [8.01, 1, 1], light: 1}}, "};
  BOOST_TEST(lit.answer("speed: 1, by: 12.5s") == "found");
  BOOST_TEST(lit.answer("speed: 1, by: 11.5s") == "detected guard");
}

// 8 m at 2 m/s and 2 m at 0.5 take 8 s.
BOOST_AUTO_TEST_CASE(he_crouches_only_where_he_must) {
  const Corridor low{
      .guard = "sight: {main: {range: 1, fov: 360, by_stance: {crouch: {factor: 0}}}}",
      .thief_keys = "body: {stances: {crouch: {eye: 1.7}}}, "};
  BOOST_TEST(low.answer("speed: {stand: 2, crouch: 0.5}, by: 8.6s") == "found");
  BOOST_TEST(low.answer("speed: {stand: 2, crouch: 0.5}, by: 7.6s") == "detected guard");
  BOOST_TEST(low.answer("speed: {stand: 2}, by: 7s") == "detected guard");
}

BOOST_AUTO_TEST_CASE(he_creeps_past_a_sight_that_needs_motion) {
  const Corridor motion{.guard = "sight: {main: {range: 1, fov: 360, min_speed: 0.5}}"};
  BOOST_TEST(motion.answer("speed: 2, by: 8.8s") == "found");
  BOOST_TEST(motion.answer("speed: 2, by: 7.6s") == "detected guard");
}

BOOST_AUTO_TEST_CASE(he_passes_a_listener_between_two_footsteps) {
  const Corridor heard{.guard = "hearing: {range: 1, acquires: true}",
                       .more = "noises: [{t: 0s, source: thief, every: 1s}]\n"};
  BOOST_TEST(heard.answer("speed: 2.15, by: 7s") == "found");
  BOOST_TEST(heard.answer("speed: 1.9, by: 7s") == "detected guard");
}

BOOST_AUTO_TEST_CASE(he_cannot_squeeze_past_a_guard_who_feels_him) {
  BOOST_TEST(Corridor{.guard = "touch: true"}.answer("speed: 4, by: 4s") == "detected guard");
  const Corridor aside{.guard = "touch: true, body: {radius: 0.01}",
                       .thief_keys = "body: {radius: 0.1}, "};
  BOOST_TEST(aside.answer("speed: 4, by: 4s") == "found");
}

BOOST_AUTO_TEST_CASE(he_does_not_slip_by_while_absent) {
  const Corridor gone{.thief_keys = "present: [[4s, never]], "};
  BOOST_TEST(gone.answer("speed: 4, by: 8s") == "detected guard");
}

// After a wait of w he is at t - w. That must be below 4 at 4.95 s, and above 6 at 9 s.
BOOST_AUTO_TEST_CASE(slack_ends_where_the_guard_would_notice) {
  const Scenario scenario = Corridor{.guard_keys = "disabled: [[5s, 9s]], "}.asking("speed: 1");
  const TimedPath path{{}, {{{}, seconds(2)}, {{metres(10).count, 0, 0}, seconds(10)}}};
  PathJudge judge(scenario, scenario.routes.front().question, path);
  const std::vector<WaitSlack> waits = slack_of_waits(path, scenario.tick_rate(), judge);
  BOOST_REQUIRE(waits.size() == 1U);
  BOOST_TEST(waits[0].shorter.ticks.count == 20);
  BOOST_TEST(stop_text(waits[0].shorter.limit.value(), scenario) == "guard detects at 4.95 s");
  BOOST_TEST(waits[0].longer.ticks.count == 19);
  BOOST_TEST(stop_text(waits[0].longer.limit.value(), scenario) == "guard detects at 9 s");
}

BOOST_AUTO_TEST_CASE(an_expectation_fails_when_its_route_closes_or_opens) {
  const auto summary = [](const Corridor& corridor, const std::string& keys) {
    const std::vector<Failure> failures = check_routes(corridor.asking("speed: 2, by: 6s" + keys));
    return failures.empty() ? "" : failures.front().summary;
  };
  const Corridor open{.guard_keys = "disabled: [[0s, never]], "};
  const Corridor shut{.guard = "sight: {main: {range: 9, fov: 360}}"};
  BOOST_TEST(summary(open, "") == "");
  BOOST_TEST(summary(open, ", exists: false") == "ghost route opened: thief arrives at 5 s");
  BOOST_TEST(summary(shut, ", exists: false") == "");
  BOOST_TEST(summary(shut, "") == "ghost route closed: guard detects at 0 s");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace sightline
