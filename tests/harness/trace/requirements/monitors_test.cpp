// Which runs break a requirement, and which of them go past one of its bounds.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "harness/trace/requirements/monitors/breaches.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// "kept", or the tick of the breach and any bound that the run went past.
std::string outcome(const std::string& archetypes, const std::string& promise,
                    const std::string& run) {
  const Scenario scenario = scenario_from_text(
      fmt::format("{{policy: {{archetypes: {{{}}}}}, duration: 12s, {}}}", archetypes, run));
  const auto requirements = read_requirements(
      Field(*parse_yaml(fmt::format("requirements: {{it: {{{}}}}}", promise), "r.yaml")),
      *scenario.policy);
  const std::vector<Breach> all = find_breaches(scenario, requirements, Breaches::all);
  if (all.empty()) return "kept";
  const Breach& first = all.front();
  const auto within = find_breaches(scenario, requirements, Breaches::within_bounds);
  BOOST_TEST((!within.empty() && within.front().tick == first.tick) == first.past_bound.empty());
  return fmt::format("{}{}{}", first.tick.count, first.past_bound.empty() ? "" : " past ",
                     first.past_bound);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_loud_noise_breaks_the_promise_past_its_bound) {
  const std::string guard = "guard: {hearing: {range: 3, acquires: true}}";
  const std::string run = R"(actors: {g: {archetype: guard, at: [0, 0]}, t: {at: [5.5, 0]}},
      noises: [{t: 1s, source: t, loudness: 2}])";
  BOOST_TEST(outcome(guard, "never_detects_under: 1, beyond: 5", run) == "20 past loudness");
  BOOST_TEST(outcome(guard, "never_detects_under: 1, beyond: 5, loudness: 2", run) == "20");
  BOOST_TEST(outcome(guard, "never_detects_under: 1", run) == "20");
  BOOST_TEST(outcome(guard, "never_detects_under: 1, beyond: 5.5", run) == "kept");
  BOOST_TEST(outcome(guard, "never_detects_under: 1, beyond: 5, except: noise", run) == "kept");
}

BOOST_AUTO_TEST_CASE(a_body_in_the_way_is_cover) {
  const std::string guard =
      "guard: {sight: {main: {range: 20, fov: 90, blocked_by: [friendly]}}, release: {delay: 1s}}";
  const std::string run = R"(actors: {g: {archetype: guard, at: [0, 0]}, t: {at: [9, 0]},
      brute: {team: npc, at: [3, 0], present: [[1s, 3s]]}})";
  BOOST_TEST(outcome(guard, "survives_cover: 1s", run) == "kept");
  BOOST_TEST(outcome(guard, "survives_cover: 2s", run) == "40");
}

BOOST_AUTO_TEST_CASE(distance_counts_from_an_eye_that_leans) {
  const std::string guard =
      "guard: {sight: {main: {range: 5, fov: 90}}, body: {stances: {peer: {eye: [1, 1.7, 0]}}}}";
  const std::string run =
      "actors: {g: {archetype: guard, at: [0, 0], stance: peer}, t: {at: [6, 0]}}";
  BOOST_TEST(outcome(guard, "never_detects_under: 1, beyond: 5", run) == "kept");
  BOOST_TEST(outcome(guard, "never_detects_under: 1, beyond: 4.999", run) == "0");
}

BOOST_AUTO_TEST_CASE(thin_smoke_can_leave_less_on_the_meter_than_the_bound) {
  // In clear air, detection leaves 5 + 20 x 5 points, which last for 5 s. Here it leaves 10.5.
  const std::string guard = R"(guard: {sight: {main: {range: 20, fov: 90, gain: 100}},
      meter: {decay: 20}, acquire: {threshold: 0, delay: 1s}, release: {threshold: 0}})";
  const std::string run = R"(actors: {g: {archetype: guard, at: [0, 0]},
      t: {at: [9, 0], present: [[0s, 1.05s], [3s, never]]}},
      level: {volumes: {fog: {kind: smoke, min: [2, 0, -1], max: [3, 3, 1], density: 0.9}}})";
  BOOST_TEST(outcome(guard, "survives_cover: 2s", run) == "31 past least_meter");
}

BOOST_AUTO_TEST_CASE(the_ground_that_a_relay_covers_counts) {
  const std::string guard = "guard: {alerts: {range: 10, delay: 2s, expiry: 9s, hops: 2}}";
  // The last is told where it stands at 2 s, whatever it does after that.
  const std::string run = R"(damage: [{t: 0s, source: t, victim: a}], actors: {
      t: {at: [0, 9]}, a: {archetype: guard, at: [0, 0]},
      b: {archetype: guard, at: [10, 0], path: [{t: 2s, at: [16, 0]}]},
      c: {archetype: guard, at: [26, 0], path: [{t: 2s, at: [26, 0]}, {t: 4s, at: [99, 0]}]}})";
  BOOST_TEST(outcome(guard, "alerts_stay_within: 26", run) == "kept");
  BOOST_TEST(outcome(guard, "alerts_stay_within: 25.999", run) == "80 past relay_speed");
  BOOST_TEST(outcome(guard, "alerts_stay_within: 20, relay_speed: 2.999", run) ==
             "80 past relay_speed");
  BOOST_TEST(outcome(guard, "alerts_stay_within: 20, relay_speed: 3", run) == "80");
}

BOOST_AUTO_TEST_CASE(hops_that_each_round_down_keep_the_promise) {
  BOOST_TEST(outcome("guard: {alerts: {range: 10, expiry: 9s, hops: 2}}", "alerts_stay_within: 20",
                     R"(damage: [{t: 0s, source: t, victim: a}], actors: {t: {at: [0, 9]},
      a: {archetype: guard, at: [0, 0]}, b: {archetype: guard, at: [10.0004, 0]},
      c: {archetype: guard, at: [20.0008, 0]}})") == "kept");
}

BOOST_AUTO_TEST_CASE(an_alert_is_that_of_the_archetype_that_sent_it) {
  const std::string both = R"(quiet: {alerts: {range: 1, expiry: 9s}, behavior: {}},
      loud: {alerts: {range: 10, delay: 1s, expiry: 9s},
             behavior: {triggers: [{when: {state: detected}, effects: {become: quiet}}]}})";
  const std::string run = R"(behavior: {}, damage: [{t: 0s, source: t, victim: a}], actors: {
      t: {at: [0, 9]}, a: {archetype: loud, at: [0, 0], path: []}, b: {archetype: quiet, at: [10, 0]}})";
  BOOST_TEST(outcome(both, "alerts_stay_within: 1, for: loud", run) == "20");
  BOOST_TEST(outcome(both, "alerts_stay_within: 1, for: quiet", run) == "kept");
}

BOOST_AUTO_TEST_CASE(a_target_is_in_view_where_the_sight_last_saw_it) {
  const auto behind_cart = [](const char* widens_while, const char* until) {
    return outcome(
        fmt::format("guard: {{release: {{delay: 2s}}, sight: {{main: {{range: 10, lose_range: 15, "
                    "fov: 90, lose_while: {}}}}}}}",
                    widens_while),
        "survives_cover: 1s",
        fmt::format(
            R"(level: {{boxes: {{cart: {{min: [6, 0, -1], max: [7, 3, 1], present: [[2s, {}]]}}}}}},
          actors: {{g: {{archetype: guard, at: [0, 0]}}, t: {{at: [8, 0], path: [{{t: 1s, at: [12, 0]}}]}}}})",
            until));
  };
  // Unseen from tick 40, and lost when that has held for 40 more.
  BOOST_TEST(behind_cart("seen", "2.1s") == "80");
  BOOST_TEST(behind_cart("seen", "3s") == "80");
  BOOST_TEST(behind_cart("seen", "3.05s") == "kept");
  BOOST_TEST(behind_cart("detected", "3s") == "kept");
}

BOOST_AUTO_TEST_CASE(cover_on_a_drained_meter_is_past_a_bound) {
  // It gains 1 point a tick and loses 1. The first cover leaves 70, and the second begins at 71.
  const std::string guard = R"(guard: {sight: {main: {range: 10, fov: 90, gain: 20}},
      meter: {decay: 20}, release: {threshold: 60}})";
  const std::string run = R"(actors: {g: {archetype: guard, at: [0, 0]},
      t: {at: [5, 0], present: [[0s, 6s], [7.5s, 7.55s], [9s, never]]}})";
  BOOST_TEST(outcome(guard, "survives_cover: 1.5s", run) == "161 past least_meter");
  BOOST_TEST(outcome(guard, "survives_cover: 1.5s, least_meter: 71", run) == "161");
}

BOOST_AUTO_TEST_CASE(a_promise_binds_whoever_is_of_its_archetype_during_the_span) {
  const auto swapped = [](const char* trigger, const char* cue, const std::string& keys) {
    return outcome(fmt::format(R"(other: {{}}, wary: {{extends: calm, acquire: {{threshold: 20}}}},
        calm: {{sight: {{main: {{range: 20, fov: 90, gain: 50}}}}, meter: {{decay: 10, suspicious: 20}},
               behavior: {{triggers: [{}]}}}})",
                               trigger),
                   "never_detects_under: 1s, " + keys,
                   fmt::format("behavior: {{cues: [{}]}}, actors: {{g: {{archetype: calm, at: [0, "
                               "0], path: []}}, t: {{at: [10, 0]}}}}",
                               cue));
  };
  // 20 points on tick 7, and wary from the next.
  const char* trigger = "{when: {state: suspicious}, effects: {become: wary}}";
  BOOST_TEST(swapped(trigger, "", "for: calm") == "8");
  BOOST_TEST(swapped(trigger, "", "for: wary") == "8");
  BOOST_TEST(swapped(trigger, "", "for: other") == "kept");
  const char* cue = "{t: 0.5s, actor: g, become: wary}";
  BOOST_TEST(swapped("", cue, "for: calm") == "11 past any_archetype");
  BOOST_TEST(swapped("", cue, "for: calm, any_archetype: true") == "11");
}

BOOST_AUTO_TEST_CASE(an_alert_across_teams_is_past_a_bound) {
  const std::string both = "guard: {}, radio: {team: town, alerts: {range: 9, expiry: 11s}}";
  const std::string run = R"(damage: [{t: 0s, source: t, victim: r}], actors: {t: {at: [0, 9]},
      g: {archetype: guard, at: [0, 0]}, r: {archetype: radio, team: npc, at: [1, 0]}})";
  BOOST_TEST(outcome(both, "calm_within: 10.5s, for: guard", run) == "210 past any_team");
  BOOST_TEST(outcome(both, "calm_within: 10.5s, for: guard, any_team: true", run) == "210");
  BOOST_TEST(outcome(both, "calm_within: 11s, for: guard", run) == "kept");
}

}  // namespace sightline
