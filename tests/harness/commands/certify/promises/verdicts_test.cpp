// Each requirement is kept at the policy's worst case, and shown to be broken one step past it.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "harness/commands/certify/promises/promises.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline {
namespace {

// At 20 ticks a second: 2.5 points a tick, and a sample on every fourth tick.
const std::string guard = R"(
archetypes:
  guard:
    sight:
      main: {range: 10, fov: 90, lose_range: 12, interval: 0.2s, gain: 50}
    meter: {suspicious: 25, decay: 20}
    acquire: {delay: 0.1s}
    release: {delay: 1s}
    memory: {suspicious: 3s, lost: 4s}
    alerts: {range: 15, delay: 1s, expiry: 2.5s, hops: 5}
)";
const std::string radio = "  radio: {alerts: {range: 40, expiry: 9s}}\n";

std::string with(std::string text, const std::string& old, const std::string& replacement) {
  return text.replace(text.find(old), old.size(), replacement);
}

// The guard, which becomes an archetype that is like it but for these keys.
std::string becoming(const std::string& keys,
                     const std::string& condition = "{state: suspicious}") {
  return guard + fmt::format(
                     "    behavior: {{triggers: [{{when: {}, effects: {{become: wary}}}}]}}\n"
                     "  wary: {{extends: guard, {}}}\n",
                     condition, keys);
}

// Of the guard, unless the promise says otherwise. Its `requirement` must not be read.
PromiseVerdict judged(const std::string& policy_text, const std::string& promise) {
  const Policy policy = read_policy(Field(*parse_yaml(policy_text, "guard.yaml")));
  const std::string text =
      fmt::format("requirements: {{it: {{{}{}}}}}", promise,
                  promise.find("for:") == std::string::npos ? ", for: guard" : "");
  const auto requirements = read_requirements(Field(*parse_yaml(text, "r.yaml")), policy);
  return judge_requirements(policy, requirements, "guard.yaml").at(0);
}

std::string verdict(const std::string& policy, const std::string& promise) {
  const PromiseVerdict found = judged(policy, promise);
  return found.is_kept ? "kept" : found.counterexample ? "shown" : "not ruled out";
}

// At the two values in place of the promise's `%`.
std::string limit(const std::string& policy, const std::string& promise, const char* within,
                  const char* past) {
  return verdict(policy, with(promise, "%", within)) + ", " +
         verdict(policy, with(promise, "%", past));
}
const std::string exact = "kept, shown";
const std::string first_detection = "never_detects_under: %, except: reacquisition";

}  // namespace

BOOST_AUTO_TEST_SUITE(never_detects_under)

BOOST_AUTO_TEST_CASE(a_first_detection_fills_the_meter_and_waits) {
  BOOST_TEST(limit(guard, first_detection, "2.05", "2.051") == exact);
}

BOOST_AUTO_TEST_CASE(reacquisition_counts) {
  // 21 ticks of decay leave 79 points; the ninth tick fills the meter, and two more pass.
  BOOST_TEST(limit(guard, "never_detects_under: %", "0.5", "0.501") == exact);
}

BOOST_AUTO_TEST_CASE(noise_counts_only_where_it_is_heard) {
  const std::string policy = guard + "    hearing: {range: 8, amount: 10, cap: 75}\n";
  // From the cap, ten more ticks fill the meter.
  BOOST_TEST(limit(policy, first_detection + ", beyond: 7.999", "0.6", "0.601") == exact);
  BOOST_TEST(limit(policy, first_detection + ", beyond: 8", "2.05", "2.051") == exact);
}

BOOST_AUTO_TEST_CASE(a_ring_that_acquires_reaches_as_far_as_the_loudest_noise) {
  const std::string policy = guard + "    hearing: {range: 30, acquires: true}\n";
  BOOST_TEST(limit(policy, "never_detects_under: 0.01, beyond: %", "30", "29.999") == exact);
  BOOST_TEST(limit(policy, "never_detects_under: 0.01, beyond: 45, loudness: %", "1.5", "1.501") ==
             exact);
}

BOOST_AUTO_TEST_CASE(a_swap_to_a_sight_that_bodies_block_loses_the_target) {
  const std::string blocked = "sight: {main: {blocked_by: [friendly]}}";
  BOOST_TEST(judged(becoming("touch: true"), "survives_cover: 0.5s").is_kept);
  BOOST_TEST(!judged(becoming(blocked), "survives_cover: 0.5s").is_kept);
}

BOOST_AUTO_TEST_CASE(one_who_only_notices_the_fallen_must_calm_down_too) {
  const std::string medic =
      "archetypes: {guard: {detects: [], sight: {main: {range: 9, fov: 90}}}}";
  BOOST_TEST(judged(medic, "calm_within: 1s").is_kept);
  BOOST_TEST(
      !judged(with(medic, "[],", "[], notices_disabled: [friendly],"), "calm_within: 1s").is_kept);
}

BOOST_AUTO_TEST_CASE(gain_factors_count_at_their_greatest) {
  const std::string policy = with(guard, "gain: 50", R"(gain: 50, by_stance: {run: {factor: 2}},
      gain_by_distance: [{distance: 2, factor: 2}, {distance: 4, factor: 1}])");
  // Ten points a tick fill the meter on tick 9, and five on tick 19. Two more pass.
  BOOST_TEST(limit(policy, first_detection, "0.55", "0.551") == exact);
  BOOST_TEST(limit(policy, first_detection + ", beyond: 4", "1.05", "1.051") == exact);
}

BOOST_AUTO_TEST_CASE(a_sight_that_needs_another_target_counts) {
  const std::string policy =
      with(guard, "    meter:", "      hunt: {range: 5, fov: 90, when: [lost]}\n    meter:");
  BOOST_TEST(limit(policy, first_detection, "0.1", "0.101") == exact);
}

BOOST_AUTO_TEST_CASE(the_quickest_sight_that_reaches_counts) {
  const std::string policy =
      with(guard, "    meter:", "      near: {range: 5, fov: 200}\n    meter:");
  BOOST_TEST(limit(policy, "never_detects_under: 0.4, beyond: %", "5", "4.999") == exact);
}

BOOST_AUTO_TEST_CASE(a_swap_joins_one_gain_to_another_threshold) {
  // Each alone needs 2.05 s. The guard has 25 points on tick 9, and its successor then waits two.
  const std::string policy = becoming("sight: {main: {gain: 12.5}}, acquire: {threshold: 25}");
  BOOST_TEST(verdict(policy, with(first_detection, "%", "0.55")) == "kept");
  BOOST_TEST(verdict(policy, with(first_detection, "%", "2")) == "shown");
  BOOST_TEST(verdict(policy, with(first_detection, "%", "2") + ", for: wary") == "shown");
}

BOOST_AUTO_TEST_CASE(ranges_from_the_apex_reach_farthest_at_the_corner) {
  const std::string policy =
      "archetypes: {guard: {sight: {main: {range: 8, apex_behind: 3, range_from: apex, fov: %}}}}";
  const std::string blind = "never_detects_under: 60, beyond: %";
  // Sides of 8 m and 3 m, at 60 degrees, make a third of 7 m.
  BOOST_TEST(limit(with(policy, "%", "120"), blind, "7.002", "6.998") == exact);
  BOOST_TEST(limit(with(policy, "%", "360"), blind, "11.002", "10.998") == exact);
}

BOOST_AUTO_TEST_CASE(a_swap_that_changes_no_sense_costs_nothing) {
  const std::string policy = becoming("touch: true");
  BOOST_TEST(limit(policy, first_detection, "2.05", "2.051") == exact);
  BOOST_TEST(limit(policy, "never_detects_under: 60, beyond: %", "10", "9.999") == exact);
  BOOST_TEST(limit(policy, "survives_cover: %", "1", "1.001") == exact);
}

BOOST_AUTO_TEST_CASE(a_sight_goes_on_from_a_verdict_that_it_could_not_have_come_to) {
  const std::string policy = becoming("sight: {main: {range: 2, lose_while: seen, gain: 900}}");
  BOOST_TEST(verdict(policy, with(first_detection, "%", "1") + ", beyond: 5") == "shown");
}

BOOST_AUTO_TEST_CASE(a_swap_can_bring_a_sense_that_needs_a_navmesh) {
  const std::string policy =
      becoming("acquire: {threshold: 25}, hearing: {range: 1, amount: 0, propagation: navmesh}");
  BOOST_TEST(!judged(policy, with(first_detection, "%", "2")).is_kept);
}

BOOST_AUTO_TEST_CASE(a_games_own_swaps_count_on_request) {
  const std::string policy = guard + "  hawk: {sight: {main: {range: 9, fov: 9}}}\n";
  BOOST_TEST(verdict(policy, "never_detects_under: 0.5") == "kept");
  BOOST_TEST(!judged(policy, "never_detects_under: 0.5, any_archetype: true").is_kept);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(survives_cover)

BOOST_AUTO_TEST_CASE(cover_is_half_open) {
  // Lost on the 11th unseen tick, which is the one 0.5 s after the first.
  BOOST_TEST(
      limit("archetypes: {guard: {sight: {main: {range: 15, fov: 90}}, release: {delay: 0.5}}}",
            "survives_cover: %", "0.5", "0.501") == exact);
}

BOOST_AUTO_TEST_CASE(cover_can_straddle_samples) {
  // Lost on the 19th unseen tick. 17 ticks of cover can hide five samples, and so 20 ticks.
  BOOST_TEST(limit(with(guard, "{delay: 1s}", "{delay: 0.9s}"), "survives_cover: %", "0.8",
                   "0.801") == exact);
}

BOOST_AUTO_TEST_CASE(cover_begins_on_the_least_meter) {
  std::string policy = with(with(guard, "{delay: 1s}", "{threshold: 41}"), "interval: 0.2s, ", "");
  policy = with(policy, "{delay: 0.1s}", "{delay: 0.1s, threshold: 60}");
  // Detected at 60 + 2 x 2.5 points, which take 24 ticks to fall to 41.
  BOOST_TEST(limit(policy, "survives_cover: %", "1.15", "1.151") == exact);
  BOOST_TEST(verdict(policy, "survives_cover: 0.4, least_meter: 50") == "kept");
  BOOST_TEST(verdict(policy, "survives_cover: 0.4, least_meter: 0") == "shown");
}

BOOST_AUTO_TEST_CASE(a_sight_that_stops_on_detection_needs_another_to_take_over) {
  const std::string policy = with(guard, "gain: 50}",
                                  "gain: 50, when: [unknown, suspicious]}\n"
                                  "      hunt: {range: %, fov: 90, when: [detected]}");
  BOOST_TEST(verdict(with(policy, "%", "10"), "survives_cover: 1") == "kept");
  BOOST_TEST(verdict(with(policy, "%", "8"), "survives_cover: 1") == "shown");
}

BOOST_AUTO_TEST_CASE(a_sight_that_takes_over_from_its_apex_needs_the_offset_too) {
  const std::string policy =
      "archetypes: {guard: {release: {delay: 2}, sight: {"
      "main: {range: 10, fov: 90, when: [unknown, suspicious, lost, forgotten]}, "
      "hunt: {range: %, fov: 360, apex_behind: 2, range_from: apex, when: [detected]}}}}";
  BOOST_TEST(limit(with(policy, "%", "12.002"), "survives_cover: %", "1", "3") == exact);
  BOOST_TEST(verdict(with(policy, "%", "11"), "survives_cover: 1") == "shown");
}

BOOST_AUTO_TEST_CASE(so_does_one_that_narrows_behind_cover) {
  const std::string policy = with(guard, "lose_range: 12", "lose_while: seen, %");
  BOOST_TEST(verdict(with(policy, "%", "lose_range: 10"), "survives_cover: 1") == "kept");
  BOOST_TEST(verdict(with(policy, "%", "lose_range: 12"), "survives_cover: 0.2") == "shown");
  BOOST_TEST(verdict(with(policy, "%", "lose_fov: 100"), "survives_cover: 0.2") == "shown");
  BOOST_TEST(
      verdict(
          with(
              policy, "%",
              "lose_range: 12, interval: 0.2s}\n      hunt: {range: 12, fov: 90, when: [detected]"),
          "survives_cover: 1") == "kept");
}

BOOST_AUTO_TEST_CASE(a_swap_must_keep_the_target_in_sight) {
  const auto after = [](const char* keys) {
    return verdict(becoming(keys, "{state: detected}"), "survives_cover: 1");
  };
  BOOST_TEST(after("sight: {main: {fov: 120}}") == "kept");
  BOOST_TEST(after("sight: {main: {fov: 60}}") == "shown");
  // The held verdict ends with the swap, and the next sample may be 0.15 s away.
  BOOST_TEST(after("sight: {main: {interval: 0.1s}}") != "kept");
  BOOST_TEST(after("sight: {main: {interval: 0s}}") == "kept");
  BOOST_TEST(after("detects: [neutral]") == "shown");
  BOOST_TEST(after("release: {delay: 0.5s}") == "shown");
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(calm_within)

BOOST_AUTO_TEST_CASE(the_longer_memory_counts) {
  // 3 ticks of held verdict, 21 to be lost, 80 to be forgotten.
  BOOST_TEST(limit(guard, "calm_within: %", "5.2", "5.199") == exact);
  BOOST_TEST(limit(with(guard, "suspicious: 3s", "suspicious: 7s"), "calm_within: %", "7",
                   "6.999") == exact);
  BOOST_TEST(limit("archetypes: {guard: {memory: {suspicious: 7s, lost: 1s}}}", "calm_within: %",
                   "7", "6.999") == exact);
}

BOOST_AUTO_TEST_CASE(it_waits_for_the_alerts_of_friends) {
  BOOST_TEST(limit(guard + radio, "calm_within: %", "9", "8.999") == exact);
  const std::string strangers = with(guard + radio, "radio: {", "radio: {team: town, ");
  BOOST_TEST(limit(strangers, "calm_within: %", "5.2", "5.199") == exact);
  BOOST_TEST(limit(strangers, "calm_within: %, any_team: true", "9", "8.999") == exact);
}

BOOST_AUTO_TEST_CASE(a_swap_joins_one_release_to_another_memory) {
  // Alone, the other is calm after 3 + 1 + 100 ticks, as the guard is.
  BOOST_TEST(limit(becoming("release: {delay: 0s}, memory: {lost: 5s}", "{state: lost}"),
                   "calm_within: %", "6.2", "6.199") == exact);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(alerts_stay_within)

BOOST_AUTO_TEST_CASE(hops_end_at_the_expiry) {
  BOOST_TEST(limit(guard, "alerts_stay_within: %", "30", "29.999") == exact);
  // One hop of its own, and four by radio that take a tick each.
  BOOST_TEST(limit(guard + radio, "alerts_stay_within: %", "175", "174.999") == exact);
}

BOOST_AUTO_TEST_CASE(alerts_travel_only_where_they_are_listened_to) {
  // The guard's 15 m after a wind-up, and then the radio's 40 m.
  const std::string policy = with(guard, "hops: 5", "hops: 2, windup: 3s") + radio;
  BOOST_TEST(limit(policy, "alerts_stay_within: %", "55", "54.999") == exact);
  const std::string deaf = with(policy, "expiry: 9s", "expiry: 9s, channel: radio");
  BOOST_TEST(limit(deaf, "alerts_stay_within: %", "30", "29.999") == exact);
  BOOST_TEST(limit(deaf, "calm_within: %", "5.2", "5.199") == exact);
}

BOOST_AUTO_TEST_CASE(a_relay_walks_while_the_alert_is_on_its_way) {
  BOOST_TEST(limit(guard, "alerts_stay_within: %, relay_speed: 4", "34", "33.999") == exact);
  const std::string walker = guard + "    behavior: {movement: {speed: 2}}\n";
  BOOST_TEST(limit(walker, "alerts_stay_within: %", "32", "31.999") == exact);
}

BOOST_AUTO_TEST_CASE(a_swap_keeps_the_team) {
  // The guard's friends can become radios, though a radio's own team is a stranger's.
  const std::string policy = becoming("team: town, alerts: {range: 40}");
  BOOST_TEST(verdict(policy, "alerts_stay_within: 55, relay_speed: 0") == "kept");
  BOOST_TEST(!judged(policy, "alerts_stay_within: 54.999, relay_speed: 0").is_kept);
}

BOOST_AUTO_TEST_CASE(a_relay_can_swap_while_the_alert_is_on_its_way) {
  const std::string policy = becoming("listens: [], alerts: {range: 40}");
  BOOST_TEST(verdict(policy, "alerts_stay_within: 55, relay_speed: 0") == "kept");
  BOOST_TEST(!judged(policy, "alerts_stay_within: 54.999, relay_speed: 0").is_kept);
}

BOOST_AUTO_TEST_CASE(bare_lengths_are_in_the_policys_unit) {
  BOOST_TEST(limit("space: unreal" + with(guard, "range: 15", "range: 1500"),
                   "alerts_stay_within: %, relay_speed: 100", "3100", "3099") == exact);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(the_wording_has_each_bound_that_could_matter) {
  const std::string ears = guard + "    hearing: {range: 5, acquires: true}\n    touch: true\n";
  BOOST_TEST(judged(guard, "never_detects_under: 0.4, beyond: 5").wording ==
             "never detects in under 0.4 s beyond 5 m, except by damage");
  BOOST_TEST(
      judged(ears, "never_detects_under: 0.4, beyond: 5").wording ==
      "never detects in under 0.4 s beyond 5 m, except by touch or damage, given loudness up to 1");
  BOOST_TEST(judged(with(ears, "true}", "true, propagation: navmesh}"),
                    "never_detects_under: 0.4, beyond: 5")
                 .wording.find("along the path") != std::string::npos);
  BOOST_TEST(judged(guard, "alerts_stay_within: 40").wording ==
             "no alert reaches past 40 m, given relays that stand still");
  BOOST_TEST(
      judged(with(guard, "{delay: 1s}", "{threshold: 9}"), "survives_cover: 1, least_meter: 50")
          .wording == "survives 1 s of cover, given a meter of at least 50 when it begins");
  BOOST_TEST(
      judged(with(guard + radio, "radio: {", "radio: {team: town, "), "calm_within: 9").wording ==
      "calm within 9 s, given the policy's teams and attitudes and no swap of archetype but the "
      "policy's own");
}

BOOST_AUTO_TEST_CASE(bad_requirements_are_refused_with_their_cause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"beyond: 5", "this promises nothing"},
      {"calm_within: 1, survives_cover: 1", "makes one promise"},
      {"calm_within: 1, beyond: 5", "only with never_detects_under"},
      {"calm_within: 1, loudness: 2", "only with never_detects_under"},
      {"survives_cover: 1, any_team: true", "only with calm_within or alerts_stay_within"},
      {"alerts_stay_within: 1, relay_speed: -1", "relay_speed"},
      {"survives_cover: 1, least_meter: 101", "100"},
      {"calm_whithin: 1", "calm_within"},
      {"survives_cover: 0", "above 0"},
      {"never_detects_under: 1, except: luck", "unknown exception"},
      {"calm_within: 1, for: dog", "unknown archetype 'dog'"}};
  for (const auto& bad : cases) {
    BOOST_TEST_CONTEXT(bad.first) {
      BOOST_CHECK_EXCEPTION(judged(guard, bad.first), InputError, [&](const InputError& error) {
        return error.cause().find(bad.second) != std::string::npos;
      });
    }
  }
}

}  // namespace sightline
