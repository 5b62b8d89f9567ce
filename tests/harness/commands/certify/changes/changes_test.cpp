#include "harness/commands/certify/changes/changes.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

Policy policy_of(const std::string& text) {
  return read_policy(Field(*parse_yaml(text, "policy.yaml")));
}

std::string told(const std::vector<PolicyChange>& changes) {
  std::vector<std::string> lines;
  lines.reserve(changes.size());
  for (const PolicyChange& one : changes)
    lines.push_back(fmt::format("{} {}", one.name, word(one.difficulty)));
  return join_words(lines);
}

// Of a guard with these keys, before and after.
std::string told(const std::string& before, const std::string& after) {
  const auto guard = [](const std::string& keys) {
    return policy_of("archetypes: {guard: {" + keys + "}}");
  };
  return told(changed_keys(guard(before), guard(after)));
}

std::string told_of_sight(const std::string& before, const std::string& after) {
  const auto sight = [](const std::string& keys) {
    return "sight: {a: {range: 9, fov: 90, " + keys + "}}";
  };
  return told(sight(before), sight(after));
}

std::string told_of_rings(const std::string& before, const std::string& after) {
  return told("hearing: {rings: [" + before + "]}", "hearing: {rings: [" + after + "]}");
}

}  // namespace

BOOST_AUTO_TEST_CASE(reach_and_angles_are_told_without_the_keys_that_follow_them) {
  const auto changes =
      policy_changes(policy_of("archetypes: {guard: {sight: {a: {range: 9, fov: 150}}}}"),
                     policy_of("archetypes: {guard: {sight: {a: {range: 12, half_angle: 10}}}}"));
  BOOST_TEST_REQUIRE(told(changes) == "sight.a.range harder, sight.a.fov easier");
  BOOST_TEST(changes[1].archetype == "guard");
  BOOST_TEST(changes[1].before == "150deg");
  BOOST_TEST(changes[1].after == "20deg");
  BOOST_TEST(told("acquire: {delay: 1}", "acquire: {delay: 2}") == "acquire.delay easier");
  BOOST_TEST(told("", "reacquire: {threshold: 50}") == "reacquire.threshold harder");
}

BOOST_AUTO_TEST_CASE(an_apex_that_takes_the_ranges_with_it_gains_and_loses) {
  BOOST_TEST(told_of_sight("apex_behind: 1", "apex_behind: 2") == "sight.a.apex_behind harder");
  BOOST_TEST(told_of_sight("apex_behind: 1, range_from: apex",
                           "apex_behind: 2, range_from: apex") == "sight.a.apex_behind either");
  BOOST_TEST(told_of_sight("apex_behind: 1", "apex_behind: 1, range_from: apex") ==
             "sight.a.range_from either");
}

BOOST_AUTO_TEST_CASE(a_policy_that_is_only_written_differently_has_not_changed) {
  BOOST_TEST(
      told(policy_changes(
          policy_of("{archetypes: {g: {alerts: {range: 2, expiry: 1}, sight: {a: {range: 9, fov: "
                    "90, ignores: [x, y]}}}}}"),
          policy_of(
              R"({space: unreal, attitudes: [{teams: [npc, npc], is: friendly}], archetypes: {g: {alerts: {range: 200, expiry: 1s},
          sight: {a: {range: 900, half_angle: 45, ignores: [y, x], by_stance: {crouch: {factor: 1}}}}}}})"))) ==
      "");
}

BOOST_AUTO_TEST_CASE(a_curve_is_compared_at_every_place) {
  const auto light = [](const char* dark, const char* factor) {
    return fmt::format("gain_by_light: [{{light: {}, factor: 0}}, {{light: 1, factor: {}}}]", dark,
                       factor);
  };
  BOOST_TEST(told_of_sight(light("0.1", "1"), light("0.3", "1")) == "sight.a.gain_by_light easier");
  BOOST_TEST(told_of_sight(light("0.1", "1"), light("0.1", "2")) == "sight.a.gain_by_light harder");
  BOOST_TEST(told_of_sight(light("0.1", "1"), light("0.3", "2")) == "sight.a.gain_by_light either");
  BOOST_TEST(told_of_sight(light("0.1", "1"), "") == "sight.a.gain_by_light harder");
}

BOOST_AUTO_TEST_CASE(words_lists_and_stances_have_their_order) {
  BOOST_TEST(told_of_sight("", "los: none") == "sight.a.los harder");
  BOOST_TEST(told_of_sight("", "los: navmesh") == "sight.a.los either");
  BOOST_TEST(told_of_sight("", "vertical_fov: 360") == "sight.a.vertical_fov either");
  BOOST_TEST(told_of_sight("", "when: [lost]") == "sight.a.when easier");
  BOOST_TEST(told_of_sight("ignores: [glass]", "ignores: [smoke]") == "sight.a.ignores either");
  BOOST_TEST(told_of_sight("", "by_stance: {run: {factor: 2}}") ==
             "sight.a.by_stance.run.factor harder");
  BOOST_TEST(told_of_sight("min_points: 3", "min_points: 3, by_stance: {run: {min_points: 2}}") ==
             "sight.a.by_stance.run.min_points harder");
  BOOST_TEST(told("", "release: {delay: never}") == "release.delay harder");
  BOOST_TEST(told("", "meter: {decay: 5}") == "meter.decay harder");
}

BOOST_AUTO_TEST_CASE(a_sense_that_comes_or_goes_is_one_change) {
  BOOST_TEST(told("", "sight: {a: {range: 9, fov: 90}}, touch: true") ==
             "sight.a harder, touch harder");
  BOOST_TEST(told("hearing: {range: 9}, alerts: {range: 1, expiry: 1}", "") ==
             "hearing easier, alerts easier");
  BOOST_TEST(told(changed_keys(policy_of("archetypes: {a: {}}"),
                               policy_of("archetypes: {a: {}, b: {}}"))) ==
             "(the archetype) either");
}

BOOST_AUTO_TEST_CASE(a_ring_is_judged_with_the_rings_round_it) {
  const std::string outer = ", {range: 20, amount: 30}";
  BOOST_TEST(told_of_rings("{range: 5, amount: 50}" + outer, "{range: 8, amount: 50}" + outer) ==
             "hearing.rings(5m).range harder");
  BOOST_TEST(told_of_rings("{range: 5, amount: 10}" + outer, "{range: 8, amount: 10}" + outer) ==
             "hearing.rings(5m).range easier");
  BOOST_TEST(told_of_rings("{range: 20, amount: 30}", "{range: 5, amount: 10}" + outer) ==
             "hearing.rings(5m) easier");
  // It passes the other, and is still the same ring.
  BOOST_TEST(
      told_of_rings("{range: 5, kinds: [shot]}" + outer, "{range: 50, kinds: [shot]}" + outer) ==
      "hearing.rings(5m).range harder");
}

BOOST_AUTO_TEST_CASE(an_attitude_to_the_player_has_an_order) {
  BOOST_TEST(
      told(changed_keys(
          policy_of("archetypes: {a: {}}"),
          policy_of("{archetypes: {a: {}}, attitudes: [{teams: [player, npc], is: neutral}]}"))) ==
      "attitudes.npc/player easier");
}

BOOST_AUTO_TEST_CASE(figures_that_move_are_told_after_the_keys) {
  BOOST_TEST(told(policy_changes(policy_of("archetypes: {a: {memory: {lost: 6s}}}"),
                                 policy_of("archetypes: {a: {memory: {lost: 8s}}}"))) ==
             "memory.lost harder, time to calm harder");
  const auto guard = [](int gain) {
    return policy_of(fmt::format(
        "archetypes: {{a: {{meter: {{decay: 9}}, sight: {{s: {{range: 9, fov: 9, gain: {}}}}}}}}}",
        gain));
  };
  const auto changes = policy_changes(guard(100), guard(50));
  BOOST_TEST(changes.size() > 3U);
  for (const PolicyChange& change : changes) BOOST_TEST(word(change.difficulty) == "easier");
}

}  // namespace sightline
