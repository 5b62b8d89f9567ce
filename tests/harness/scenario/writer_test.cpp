// A scenario that is written out and read again is the same scenario.
#include <boost/test/unit_test.hpp>
#include <sstream>

#include "harness/game/job_writer.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "harness/scenario/play/judge.hpp"
#include "harness/scenario/play/replay.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline {
namespace {

constexpr std::string_view every_key = R"(
space: unity
seed: 7
policy: {archetypes: {guard: {sight: {main: {range: 12, fov: 90}}}}}
duration: 2s
level:
  meshes: {pit: {file: ../levels/pit.obj, at: [3, 0, 1], turn: 5, path: [{t: 1s, at: [1, 1], turn: 9}]}}
  boxes:
    door: {min: [8, 0, 1], max: [9, 2, 2], muffle: 0.5, present: [[1s, never]],
           npcs_open: {within: 2, shuts_after: never}}
    crate: {min: [1, 0, 1], max: [2, 2, 4], turn: 20}
    gate:
      {min: [1, 0, 1], max: [2, 2, 4], turn: -20, hinge: [1, 4], present: [[0s, 1.5s]],
       path: [{t: 0s, at: [0, 1, 0]}, {t: 1s, turn: 70, jump: true}, {t: 1s, at: [2, 3]}]}
  volumes:
    fog: {kind: smoke, min: [1, 0, 2], max: [3, 4, 5], reveal: 2, density: 0.2, present: [[0.5s, 1s]]}
    hay: {kind: hiding, min: [1, 0, 2], max: [3, 4, 5], see_out: true, stops_touch: true}
actors:
  guard:
    {archetype: guard, at: [1, 1, 2], pivot: 1, pitch: 5, disabled: [[1.5s, never]],
     path: [{t: 1s, head: 30, facing: 10}]}
  body: {kind: object, team: gang, at: [2, 2], light: 0.5, present: [[0.2s, never]]}
  thief: {at: [0, 5], body: {stances: {low: {eye: 1}, peer: {eye: [0.1, 1, -0.3]}}}, stance: low}
noises: [{t: 1s, at: [1, 1], kind: stone, every: 0.5s}]
damage: [{t: 1s, source: thief, victim: guard, hidden: true}]
script:
  - {t: 0.3s, actor: thief, stance: stand, team: gang}
  - {t: 1.1s, actor: guard, forget: [thief, body]}
  - {t: 1.2s, teams: [npc, player], is: neutral}
  - {t: 1.3s, actor: guard, forget: all}
loop: {poses: frame, fps: [30, hitch], tolerance: {detected: 50ms}}
expect:
  - {target: thief, during: [0.11s, 0.9s], state: [unknown, lost], never: detected, visible: false}
  - {target: thief, t: 1.01s, last_known: [1, 2, 3], within: 0.5, sense: damage, meter: [1, 2.5]}
  - {target: body, last_known: none, primary: none, heard: 2, changes: 1, sequence: [suspicious]}
  - {target: thief, at_least: suspicious, alerted: true, becomes: lost, primary: body}
  - {actor: thief, target: guard, distance: [1, 2], off_facing: [0, 22.5], at: [4, 5]}
)";

// Without its first lines, which name the file and the case.
std::string job_of(const ScenarioFile& file, std::size_t case_index, LevelCache& levels) {
  Workers workers;
  const Scenario scenario = file.read_any(case_index, levels, workers);
  std::string job;
  JobWriter(scenario, levels).write({}, [&](std::string_view text) { job += text; });
  return job.substr(job.find("\"policy\":"));
}

const std::filesystem::path other_folder = SIGHTLINE_SOURCE_DIR "/docs";

ScenarioFile file_of_text(const std::string& text) {
  return ScenarioFile(parse_yaml(text, path_text(other_folder / "copy.yaml")));
}

bool meets_its_expectations(const Scenario& scenario) {
  Replay replay(scenario);
  Judge judge(scenario, replay);
  while (replay.next_tick()) judge.observe(replay.tick());
  return judge.unmet().empty();
}

// The copy gives a game the same job, and is written as the same text.
Scenario checked_copy(const ScenarioFile& file, std::size_t index, LevelCache& levels) {
  Workers workers;
  const Scenario scenario = file.read_any(index, levels, workers);
  const std::string text = scenario_yaml(scenario, file.root(index), other_folder);
  BOOST_TEST_INFO_SCOPE(file.file() + '\n' + text);
  const ScenarioFile copy = file_of_text(text);
  Scenario again = copy.read_any(0, levels, workers);
  BOOST_TEST(scenario_yaml(again, copy.root(0), other_folder) == text);
  BOOST_TEST(again.expectations.size() == scenario.expectations.size());
  BOOST_TEST((job_of(copy, 0, levels) == job_of(file, index, levels)));
  return again;
}

BOOST_AUTO_TEST_CASE(the_writer_keeps_every_key) {
  LevelCache levels;
  const Scenario copy =
      checked_copy(ScenarioFile(parse_yaml(std::string(every_key),
                                           SIGHTLINE_SOURCE_DIR "/scenarios/import/all.yaml")),
                   0, levels);
  BOOST_TEST((copy.loop.poses == PoseMode::frame));
  BOOST_TEST(copy.loop.rates.size() == 2);
  BOOST_TEST((copy.loop.tolerances[static_cast<std::size_t>(State::detected)] == milliseconds(50)));

  const std::string text = scenario_yaml(
      copy, Field(*parse_yaml("{policy: p.yaml, level: {meshes: {}}}", "a.yaml")), ".");
  // The ticks are 50 ms apart.
  BOOST_TEST(text.substr(text.find("expect:")) == R"(expect:
  - {observer: guard, target: thief, during: [0.15s, 0.9s], state: [unknown, lost], never: detected, visible: false}
  - {observer: guard, target: thief, t: 1s, meter: [1, 2.5], last_known: [1, 2, 3], sense: damage, within: 0.5}
  - {observer: guard, target: body, primary: none, last_known: none, changes: 1, sequence: [suspicious], heard: 2}
  - {observer: guard, target: thief, at_least: suspicious, alerted: true, primary: body, becomes: lost}
  - {actor: thief, target: guard, at: [4, 5], distance: [1, 2], off_facing: [0, 22.5]}
)");
}

BOOST_AUTO_TEST_CASE(the_writer_keeps_what_only_a_game_can_play) {
  LevelCache levels;
  const Scenario copy = checked_copy(file_of_text(R"(
space: godot
duration: 5s
level: {scene: "res://keep.tscn"}
actors: {guard: {archetype: sentry, at: [1, 2]}, thief: {at: [0, 5]}}
script: [{t: 1s, save_load: true}, {t: 2s, actor: guard, respawn: true}, {t: 3s, stall: 0.5s}]
)"),
                                     0, levels);
  BOOST_TEST(!copy.has_policy);
  BOOST_TEST(copy.scene == "res://keep.tscn");
  BOOST_TEST(copy.interruptions.size() == 3U);
}

BOOST_AUTO_TEST_CASE(the_library_passes_after_a_round_trip) {
  LevelCache levels;
  int files = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(SIGHTLINE_SOURCE_DIR "/scenarios")) {
    if (entry.path().extension() != ".yaml") continue;
    const std::shared_ptr<const YamlTree> tree = load_yaml(entry.path());
    if (tree->root().find("actors") == nullptr) continue;
    const ScenarioFile file(tree);
    const Scenario copy = checked_copy(file, file.case_names().size() - 1, levels);
    BOOST_TEST(meets_its_expectations(copy), file.file());
    ++files;
  }
  BOOST_TEST(files > 100);
}

BOOST_AUTO_TEST_CASE(a_policy_is_written_in_place_from_its_values) {
  LevelCache levels;
  Workers workers;
  for (const auto& entry :
       std::filesystem::directory_iterator(SIGHTLINE_SOURCE_DIR "/scenarios/senses")) {
    const std::shared_ptr<const YamlTree> tree = load_yaml(entry.path());
    if (tree->root().find("actors") == nullptr) continue;
    const ScenarioFile file(tree);
    const Scenario scenario = file.read(0, levels, workers);
    if (!scenario.recipe->meshes.empty()) continue;
    const std::string text = scenario_yaml(scenario);
    BOOST_TEST((job_of(file_of_text(text), 0, levels) == job_of(file, 0, levels)), text);
  }
}

BOOST_AUTO_TEST_CASE(a_scenario_that_a_program_made_needs_no_loaded_level) {
  Scenario scenario{.policy = std::make_shared<Policy>(), .duration = milliseconds(1500)};
  scenario.recipe = std::make_shared<LevelRecipe>(LevelRecipe{
      .boxes = {{.name = "door", .max = {million, 2 * million, million}, .is_door = true},
                {.name = "sheet", .layer = "glass", .max = {million, million, 0}}}});
  scenario.doors = {{0, {{milliseconds(500), never}}}};
  scenario.actors = {{.spec = {.name = "a"}, .motion = {.position = {{}}}}};
  BOOST_TEST(scenario_yaml(scenario, "guard.yaml", "One line.\nAnother.") == R"(# One line.
# Another.
policy: guard.yaml
duration: 1.5s
level:
  boxes:
    door: {min: [0, 0, 0], max: [1, 2, 1], present: [[0.5s, never]]}
    sheet: {min: [0, 0, 0], max: [1, 1, 0], layer: glass}
actors:
  a: {at: [0, 0]}
)");
}

BOOST_AUTO_TEST_CASE(a_name_stays_the_same_whatever_it_looks_like) {
  LevelCache levels;
  Workers workers;
  const Scenario plain =
      file_of_text("{policy: {archetypes: {}}, duration: 1s, actors: {a: {at: [0, 0]}}}")
          .read(0, levels, workers);
  std::istringstream names(
      "null\n~\n<<\n$team\na, b\na: b\na:\na #b\n- a\n-\n? "
      "a\na?\n*a\n&a\n!a\n%a\n@a\n`a\n|\n>\n---\n"
      "...\n'\n\"\n\\\n a "
      "\n[a]\n{a}\n:a\n?a\na:?\na\x7f\na:b\n\u00e9\na\u2028z\na\u2029\U0001f600\n\ufeffz");
  for (std::string name; std::getline(names, name);) {
    Scenario scenario = plain;
    scenario.description = scenario.actors[0].spec.name = scenario.actors[0].spec.team = name;
    const std::string text = scenario_yaml(scenario);
    BOOST_TEST_INFO_SCOPE(text);
    const Scenario copy = file_of_text(text).read(0, levels, workers);
    BOOST_TEST(copy.description == name);
    BOOST_TEST(copy.actors[0].spec.name == name);
    BOOST_TEST(copy.actors[0].spec.team == name);
  }
}

}  // namespace
}  // namespace sightline
