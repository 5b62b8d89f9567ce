#include "harness/trace/requirements/measured/measured.hpp"

#include <boost/test/unit_test.hpp>
#include <string>
#include <vector>

#include "harness/trace/played/cover.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// A door hides the thief, 8 m ahead of the guard, until 1 s and again from 5 s.
Scenario behind_a_door(const std::string& rest = "") {
  return scenario_from_text(R"(
space: sightline
duration: 20s
level:
  boxes:
    door: {min: [3, 0, -4], max: [3.2, 4, 4], present: [[0s, 1s], [5s, never]]}
actors:
  guard: {archetype: sentry, at: [0, 0]}
  mate: {archetype: sentry, at: [-30, 0]}
  thief: {at: [8, 0]}
)" + rest);
}

TraceEvent sees(std::int64_t ms, bool on) {
  return {.time = milliseconds(ms), .observer = "guard", .target = "thief", .on = on};
}

TraceEvent turns(std::int64_t ms, State to, const std::string& cause = "",
                 const std::string& observer = "guard") {
  return {.time = milliseconds(ms),
          .kind = EventKind::state,
          .observer = observer,
          .target = "thief",
          .to = to,
          .cause = cause};
}

Requirement promising(Promise promise, std::int64_t ms) {
  return {.promise = promise, .time = milliseconds(ms)};
}

// "2/1" for two occasions of which one is a breach.
std::string measured(const Requirement& requirement, const std::vector<TraceEvent>& events,
                     const Scenario& scenario = behind_a_door()) {
  GameTrace game{.reports = {Report::state}, .trace = {.events = events, .end = seconds(20)}};
  for (const TraceEvent& event : events) game.reports.insert(report_of(event.kind));
  const MeasuredRequirement result =
      measure_requirements(game, ScenarioScene(scenario), {&requirement, 1}).front();
  return std::to_string(result.occasions) + '/' + std::to_string(result.breaches.size());
}

bool is_hidden_by(const std::string& boxes) {
  const Scenario scenario = scenario_from_text(
      "space: sightline\nduration: 1s\nlevel: {boxes: {" + boxes +
      "}}\nactors: {guard: {archetype: sentry, at: [0, 0]}, thief: {at: [8, 0]}}");
  return is_out_of_sight(ScenarioScene(scenario), 0, 1, {});
}

}  // namespace

BOOST_AUTO_TEST_CASE(all_of_a_target_is_hidden_only_if_no_likely_ray_gets_through) {
  BOOST_TEST(is_hidden_by("a: {min: [4, 0, -4], max: [4.1, 3, 4]}"));
  BOOST_TEST(!is_hidden_by("a: {min: [4, 0, -4], max: [4.1, 1.6, 4]}"));
  BOOST_TEST(!is_hidden_by("a: {min: [4, 0.6, -4], max: [4.1, 3, 4]}"));
  BOOST_TEST(!is_hidden_by("a: {min: [4, 0, -0.1], max: [4.1, 3, 0.1]}"));
  BOOST_TEST(!is_hidden_by("a: {min: [4, 0, -4], max: [4.1, 3, 4], layer: glass}"));
  // A shoulder does not reach through the side of his cupboard.
  BOOST_TEST(is_hidden_by("a: {min: [7.5, 0, -0.3], max: [8.5, 2.5, 0.3]}"));
}

BOOST_AUTO_TEST_CASE(a_detection_is_timed_from_the_first_sign) {
  Requirement fair = promising(Promise::never_detects_under, 1000);
  BOOST_TEST(measured(fair, {sees(1000, true), turns(2000, State::detected)}) == "1/0");
  BOOST_TEST(measured(fair, {sees(1000, true), turns(1990, State::detected)}) == "1/1");
  BOOST_TEST(measured(fair, {sees(1000, true), sees(1600, false), sees(3000, true),
                             turns(3400, State::detected)}) == "1/0");
  // With states alone, from when the door opened.
  BOOST_TEST(measured(fair, {turns(1500, State::detected)}) == "1/1");
  BOOST_TEST(measured(fair, {turns(2100, State::detected)}) == "1/0");
  BOOST_TEST(measured(fair, {turns(1500, State::detected, "damage")}) == "0/0");
  fair.scope.beyond = metres(8);
  BOOST_TEST(measured(fair, {sees(1000, true), turns(1100, State::detected)}) == "0/0");
}

BOOST_AUTO_TEST_CASE(a_fall_to_suspicion_starts_a_reacquisition) {
  Requirement fair = promising(Promise::never_detects_under, 500);
  const auto again_at = [](std::int64_t ms) {
    return std::vector{sees(1000, true), turns(2000, State::detected),
                       turns(3000, State::suspicious), turns(ms, State::detected)};
  };
  BOOST_TEST(measured(fair, again_at(3600)) == "2/0");
  BOOST_TEST(measured(fair, again_at(3100)) == "2/1");
  fair.scope.reacquisition = false;
  BOOST_TEST(measured(fair, again_at(3100)) == "1/0");
}

BOOST_AUTO_TEST_CASE(cover_is_timed_from_the_door_and_not_from_the_game_s_word) {
  const Requirement keeps = promising(Promise::survives_cover, 2000);
  const auto lost_at = [](std::int64_t ms) {
    return std::vector{sees(1000, true), turns(2000, State::detected), sees(5500, false),
                       turns(ms, State::lost)};
  };
  BOOST_TEST(measured(keeps, lost_at(7000)) == "1/0");
  BOOST_TEST(measured(keeps, lost_at(6800)) == "1/1");
  BOOST_TEST(measured(keeps, {turns(2000, State::detected), turns(6800, State::lost)}) == "1/1");
  BOOST_TEST(measured(keeps, lost_at(6800),
                      behind_a_door("script: [{t: 6.8, actor: guard, respawn: true}]")) == "0/0");
}

BOOST_AUTO_TEST_CASE(a_place_that_a_held_sighting_covers_is_not_known_to_be_in_view) {
  const Scenario darting = scenario_from_text(R"(
space: sightline
duration: 20s
actors:
  guard: {archetype: sentry, at: [0, 0]}
  thief:
    at: [8, 0]
    path: [{t: 4.4, at: [-40, 0], jump: true}, {t: 4.7, at: [8, 0], jump: true},
           {t: 5, at: [-40, 0], jump: true}]
)");
  BOOST_TEST(measured(promising(Promise::survives_cover, 2000),
                      {sees(0, true), turns(2000, State::detected), sees(5500, false),
                       turns(7100, State::lost)},
                      darting) == "1/0");
}

BOOST_AUTO_TEST_CASE(calm_is_timed_from_the_last_sight_or_noise) {
  const Requirement calms = promising(Promise::calm_within, 6000);
  const auto calm_at = [](std::int64_t ms) {
    return std::vector{turns(2000, State::detected), turns(ms, State::unknown)};
  };
  BOOST_TEST(measured(calms, calm_at(10'900)) == "1/0");
  BOOST_TEST(measured(calms, calm_at(11'200)) == "1/1");
  BOOST_TEST(measured(calms, calm_at(11'200), behind_a_door("noises: [{t: 6, source: thief}]")) ==
             "1/0");
  // To go on seeing through the door is no observation.
  BOOST_TEST(measured(calms, {sees(1000, true), turns(2000, State::detected)}) == "1/1");
}

BOOST_AUTO_TEST_CASE(word_is_measured_from_the_nearest_who_knew) {
  const std::vector told{turns(2000, State::detected),
                         turns(2500, State::suspicious, "told", "mate")};
  Requirement contained{.promise = Promise::alerts_stay_within, .reach = metres(30)};
  BOOST_TEST(measured(contained, told) == "1/0");
  contained.reach = metres(29);
  BOOST_TEST(measured(contained, told) == "1/1");
  contained.archetypes = {"dog"};
  BOOST_TEST(measured(contained, told) == "0/0");
}

}  // namespace sightline
