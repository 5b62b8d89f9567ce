#include <boost/test/unit_test.hpp>

#include "harness/platform/files.hpp"
#include "harness/scenario/file/name_check.hpp"
#include "harness/scenario/file/scenario_file.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "harness/scenario/file/typo.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "support/refusal.hpp"
#include "support/scenario_text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

const std::string watch_policy = R"({
  attitudes: [{teams: [watch, town], is: friendly}],
  archetypes: {
    guard: {team: watch, alerts: {range: 9, expiry: 1s, channel: radio},
            sight: {main: {range: 9, fov: 90, ignores: [glass], by_stance: {crouch: {factor: 0.5}}}},
            hearing: {rings: [{range: 2}, {range: 9, kinds: [gunshot]}]}},
    mate: {team: town, listens: [radio]}}}
)";
const std::string watch_scene = R"(
duration: 1s
level: {boxes: {pane: {min: [2, 0, 0], max: [3, 2, 1], layer: glass}}}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [5, 0], body: {stances: {crouch: {eye: 1}}}}
noises: [{t: 0, source: thief, kind: gunshot}]
)";
const std::string watch = "policy: " + watch_policy + watch_scene;

void refuses_name(const std::string& text, std::string_view marker, std::string_view cause) {
  check_refusal(scenario_from_text, text, marker, cause);
  BOOST_CHECK_NO_THROW(scenario_from_text(text + "unmatched: [" + std::string(marker) + ']'));
}

// The cause, or nothing.
std::string refusal_with_shared(const std::string& policy, const std::string& scene) {
  const TestFolder folder;
  TestFolder::write("p.yaml", policy);
  try {
    scenario_from_text("policy: '" + path_text(std::filesystem::absolute("p.yaml")) + '\'' + scene);
  } catch (const InputError& error) {
    return error.cause();
  }
  return "";
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_typo_is_told_from_another_name) {
  for (const char* typo :
       {"Gunshot", "GUNSHOT", "gun_shot", "gunshoot", "gunsot", "gunhsot", "gunshit", "gumshot",
        "gunshots", "gunshot\u00a0", "\uff47\uff55\uff4eshot", "g\u00fcnshot", "gu\u0308nshot"}) {
    BOOST_TEST(differ_by_a_typo(typo, "gunshot"), typo);
    BOOST_TEST(differ_by_a_typo("gunshot", typo), typo);
  }
  BOOST_TEST(differ_by_a_typo("crouching", "crouch"));
  BOOST_TEST(differ_by_a_typo("squadA", "squad_a"));
  for (const auto& [one, other] : {std::pair("glass", "grass"),
                                   {"glass", "glass"},
                                   {"wall", "hall"},
                                   {"door", "floor"},
                                   {"red", "rex"},
                                   {"gang", "gang2"},
                                   {"team1", "team2"},
                                   {"squad_c", "squad_d"},
                                   {"squadA", "squadE"},
                                   {"guard", "guard_b"},
                                   {"step", "footstep"}}) {
    BOOST_TEST(!differ_by_a_typo(one, other), one << " and " << other);
  }
}

BOOST_AUTO_TEST_CASE(a_misspelt_name_is_refused_with_the_one_that_was_meant) {
  BOOST_CHECK_NO_THROW(scenario_from_text(watch));
  refuses_name(edited(watch, "layer: glass", "layer: Glass"), "glass", "did you mean 'Glass'?");
  refuses_name(edited(watch, "[watch, town]", "[watch, towm]") + '\n', "towm", "mean 'town'?");
  refuses_name(edited(watch, "[radio]", "[raido]"), "raido", "did you mean 'radio'?");
  refuses_name(edited(watch, "{crouch: {f", "{crouched: {f"), "crouched", "mean 'crouch'?");
  refuses_name(edited(watch, "noises: [", "noises: [{t: 0, at: [0, 0], kind: gunshoot}, "),
               "gunshoot", "did you mean 'gunshot'?");
  refuses_name(edited(watch, "thief: {", "thief: {team: wacth, "), "wacth", "mean 'watch'?");
  refuses_name(watch + "script: [{t: 0, actor: thief, team: Town}]\n", "Town", "mean 'town'?");
  refuses_name(watch + "script: [{t: 0, teams: [watch, players], is: neutral}]\n", "players",
               "did you mean 'player'?");
  refuses_name(edited(watch, "listens: [radio]", "alerts: {range: 1, expiry: 1, channel: Radio}"),
               "Radio", "did you mean 'radio'?");
}

BOOST_AUTO_TEST_CASE(a_name_in_the_scenarios_own_file_must_match) {
  refuses_name(edited(watch, ", layer: glass", ""), "glass", "use default");
  refuses_name(edited(watch, "[watch, town]", "[watch, bandits]"), "bandits", "unknown team");
  refuses_name(edited(watch, "{crouch: {f", "{sneak: {f"), "sneak", "unknown stance");
  refuses_name(edited(watch, "kind: gunshot", "kind: bang"), "gunshot", "use bang");
  refuses_name(edited(edited(watch, "{range: 2}, ", ""), "noises: [",
                      "noises: [{t: 0, at: [0, 0], kind: rain}, "),
               "rain", "use gunshot");
}

BOOST_AUTO_TEST_CASE(a_name_may_lack_its_match_where_that_is_no_mistake) {
  for (const std::string& text :
       {edited(watch, "[glass]", "[glass, Glass, leaves]"),
        edited(watch, "noises: [", "noises: [{t: 0, at: [0, 0], kind: step}, "),
        edited(watch, ", kind: gunshot", ""), edited(watch, "thief: {", "thief: {team: gang, "),
        edited(watch, ", body: {stances: {crouch: {eye: 1}}}", ""),
        edited(watch, "layer: glass", "layer: $pane") +
            "cases: {a: {pane: oak}, b: {pane: glass}}"}) {
    BOOST_TEST_INFO(text);
    BOOST_CHECK_NO_THROW(scenario_from_text(text));
  }
  LevelCache levels;
  Workers workers;
  const auto read_with = [&](std::string_view change) {
    ScenarioFile(parse_yaml(watch, "a.yaml"), {parse_override(change)}).read(0, levels, workers);
  };
  BOOST_CHECK_NO_THROW(read_with("level.boxes.pane.layer=oak"));
  BOOST_CHECK_THROW(read_with("level.boxes.pane.layer=glas"), InputError);
}

BOOST_AUTO_TEST_CASE(a_shared_policy_may_name_what_one_level_lacks) {
  BOOST_TEST(refusal_with_shared(watch_policy, edited(watch_scene, "glass", "grass")) == "");
  BOOST_TEST(refusal_with_shared(edited(watch_policy, "town]", "bandits]"), watch_scene) == "");
  BOOST_TEST(refusal_with_shared(watch_policy, edited(watch_scene, "gunshot", "step")) == "");
  BOOST_TEST(refusal_with_shared(edited(watch_policy, "{", "{unmatched: [glass],"),
                                 edited(watch_scene, "glass", "glasses")) == "");
  BOOST_TEST(refusal_with_shared(edited(watch_policy, "[glass]", "[glas]"), watch_scene)
                 .starts_with("ignores: unknown layer 'glas'; did you mean 'glass'?"));
  BOOST_TEST(refusal_with_shared(edited(watch_policy, "[radio]", "[horn]"), watch_scene)
                 .starts_with("listens: unknown channel 'horn'; use radio."));
}

BOOST_AUTO_TEST_CASE(a_policy_alone_is_checked_as_far_as_it_can_be) {
  const auto check = [](const std::string& text) {
    const auto tree = parse_yaml(text, "p.yaml");
    check_names(Field(*tree), read_policy(Field(*tree)), false);
  };
  BOOST_CHECK_NO_THROW(check(edited(watch_policy, "town]", "bandits]")));
  BOOST_CHECK_NO_THROW(
      check(edited(watch_policy, {{"town]", "towns]"}, {"{", "{unmatched: [towns],"}})));
  check_refusal(check, edited(watch_policy, "town]", "towm]"), "towm", "did you mean 'town'?");
  check_refusal(check, edited(watch_policy, "[radio]", "[horn]"), "horn", "unknown channel");
}

BOOST_AUTO_TEST_CASE(a_written_scenario_lists_what_it_leaves_unmatched) {
  const std::string text = scenario_yaml(scenario_from_text(
      edited(watch, "layer: glass}",
             "layer: glass, present: []}, wall: {min: [7, 0, 0], max: [8, 1, 1]}")));
  BOOST_TEST(text.ends_with("unmatched: [glass]\n"), text);
  BOOST_CHECK_NO_THROW(scenario_from_text(text));
}

}  // namespace sightline
