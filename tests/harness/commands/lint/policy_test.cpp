#include "harness/commands/lint/linted.hpp"

namespace sightline {
namespace {

const std::string behavior_keys = R"(    behavior: {graph: round, tags: armed}
behavior:
  graphs:
    round:
      start: idle
      transitions: [{when: {tags: {any: armed}, world_tags: {all: night}}, to: hunt}]
      modes:
        idle: {transitions: [{when: {any: [{of: thief, sees: true}]}, to: stare}]}
        stare: {transitions: [{when: {tags: {none: tired}}, to: rest}]}
        rest: {effects: {add_tags: tired}}
        hunt: {graph: chase}
    chase: {start: run, modes: {run: {tasks: engage}}}
)";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(policies, Linted)

BOOST_AUTO_TEST_CASE(sensible_files_are_clean) {
  BOOST_TEST(is_clean());
  BOOST_TEST(lint().files == 2U);
}

BOOST_AUTO_TEST_CASE(hysteresis_needs_a_delay_a_threshold_or_both_edges_wider) {
  policy({{"{delay: 1s}", "{delay: 0}"}});
  BOOST_TEST(warns("no-hysteresis", "20,"));
  policy({{"{delay: 1s}", "{}"}, {"fov: 90", "fov: 90, lose_range: 22"}});
  BOOST_TEST(warns("no-hysteresis", "90,"));
  policy({{"{delay: 1s}", "{}"}, {"fov: 90", "fov: 90, lose_range: 22, lose_fov: 100"}});
  BOOST_TEST(is_clean());
  policy({{"{delay: 1s}", "{threshold: 50}"}});
  BOOST_TEST(is_clean());
}

BOOST_AUTO_TEST_CASE(one_sample_must_not_outlast_the_delay) {
  policy({{"gain: 100", "gain: instant"}});
  BOOST_TEST(warns("lucky-sample", "0.2s"));
  for (const char* cure : {"delay: 0.2s", "delay: 0.1s, samples: 2"}) {
    policy({{"gain: 100", "gain: instant"}, {"delay: 0.1s", cure}});
    BOOST_TEST(is_clean());
  }
}

BOOST_AUTO_TEST_CASE(a_time_between_ticks_gets_both_neighbours) {
  policy({{"delay: 0.1s", "delay: 0.12s"}});
  BOOST_TEST(warns("partial-tick", "0.12s"));
  BOOST_TEST((fix_has("0.1s") && fix_has("0.15s")));
  policy({{"delay: 0.1s", "delay: 0.133s"}, {"archetypes", "tick_rate: 30\narchetypes"}});
  BOOST_TEST(is_clean());
}

BOOST_AUTO_TEST_CASE(thresholds_must_be_within_reach) {
  policy({{"gain: 100", "gain: 0"}, {"delay: 0.1s", "delay: 0"}});
  BOOST_TEST(warns("unreachable-threshold", "0}"));
  policy({{"cap: 80", "cap: 19"}});
  BOOST_TEST(warns("unreachable-threshold", "20,"));
  policy({{"amount: 40", "amount: 19"}, {"decay: 10", "decay: instant"}});
  BOOST_TEST(warns("unreachable-threshold", "20,"));
  policy({{"threshold: 100, delay: 0.1s", "threshold: 19"}});
  BOOST_TEST(warns("unreachable-threshold", "20,"));
  policy({{"amount: 40", "amount: 1"}, {"cap: 80", "cap: 20"}});
  BOOST_TEST(is_clean());
}

BOOST_AUTO_TEST_CASE(an_alert_must_outlive_its_delay) {
  policy({{"expiry: 5s", "expiry: 0.5s"}});
  BOOST_TEST(warns("stale-alert", "0.5s}"));
  policy({{"expiry: 5s", "expiry: 0.55s"}});
  BOOST_TEST(is_clean());
}

BOOST_AUTO_TEST_CASE(only_a_bare_number_can_be_in_the_wrong_unit) {
  struct Typo {
    std::string name, key, before, after, fix, unit;
  };
  for (const Typo& typo : {Typo{"centimetres", "range: ", "20", "2000", "2000cm", "m"},
                           {"centimetres", "range: ", "12", "1200", "1200cm", "m"},
                           {"centimetres", "range: ", "15", "1500", "1500cm", "m"},
                           {"centimetres", "[0, ", "0.9", "90", "90cm", "m"},
                           {"milliseconds", "{delay: ", "1s", "250", "250ms", "s"},
                           {"half-angle", "fov: ", "90", "45", " 90,", "deg"},
                           {"radians", "fov: ", "90", "1.57", " 90,", "deg"}}) {
    policy({{typo.key + typo.before, typo.key + typo.after}});
    BOOST_TEST(warns(typo.name, typo.after));
    BOOST_TEST(fix_has(typo.fix), typo.fix);
    policy({{typo.key + typo.before, typo.key + typo.after + typo.unit}});
    BOOST_TEST(is_clean());
  }
}

BOOST_AUTO_TEST_CASE(a_child_archetypes_own_keys_are_linted) {
  policy(
      {{"archetypes:\n",
        "archetypes:\n  child: {extends: guard, sight: {main: {half_angle: 40, range: 3000}}}\n"}});
  BOOST_TEST(warns("centimetres", "3000"));
}

BOOST_AUTO_TEST_CASE(bare_lengths_are_centimetres_in_unreal) {
  const std::string unreal = edited(clean_policy, {{"archetypes", "space: unreal\narchetypes"},
                                                   {"range: 12", "range: 60000"},
                                                   {"range: 15", "range: 1500"},
                                                   {"1.7", "170"}});
  write("guard.yaml", unreal);
  BOOST_TEST(warns("metres", "20"));
  BOOST_TEST(fix_has("20m"));
  write("guard.yaml", edited(unreal, {{"range: 20", "range: 2000"}}));
  BOOST_TEST(is_clean());
}

BOOST_AUTO_TEST_CASE(a_policy_is_linted_once_however_it_is_reached) {
  policy({{"fov: 90", "fov: 45"}});
  write("more/scene.yaml", edited(clean_scene, {{"guard.yaml", "../guard.yaml"}}));
  BOOST_TEST(warns("half-angle", "45"));
  BOOST_TEST(to_string(lint("more").warnings.at(0).place) == "guard.yaml:5:30");
}

BOOST_AUTO_TEST_CASE(behavior_that_can_never_happen) {
  scene({{"cases:", "behavior: {world_tags: night}\ncases:"}});
  const auto with = [](TextEdits edits) {
    write("guard.yaml", edited(clean_policy + behavior_keys, edits));
  };
  with({});
  BOOST_TEST(is_clean());
  // Only the scenario gives that tag.
  BOOST_TEST(found(5, "guard.yaml") == "unknown-tag at night");
  with({{"to: rest", "to: idle"}});
  BOOST_TEST(warns("unreachable-mode", "{effects"));
  with({{"{graph: chase}", "{}"}});
  BOOST_TEST(warns("unreachable-mode", "{start: run"));
  with({{"any: armed", "any: angry"}});
  BOOST_TEST(warns("unknown-tag", "angry"));
  with({{"add_tags: tired", "add_tags: weary"}});
  BOOST_TEST(warns("unknown-tag", "tired"));
  with({{"of: thief", "of: king"}});
  BOOST_TEST(warns("unknown-actor", "guard:"));
}

BOOST_AUTO_TEST_CASE(behavior_is_idle_only_in_a_policy_that_no_other_scenario_can_use) {
  const std::string text = edited(clean_policy + behavior_keys, {{"all: night", "all: armed"}});
  write("guard.yaml", text);
  BOOST_TEST(is_clean());
  std::string inside = "policy:\n";
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) inside += "  " + line + '\n';
  scene({{"policy: guard.yaml\n", inside}});
  BOOST_TEST(warns("idle-behavior", "archetypes"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
