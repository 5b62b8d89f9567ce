// A scenario that is written out and read again gives a game the same job.
#include <boost/test/unit_test.hpp>

#include "harness/game/job_writer.hpp"
#include "harness/platform/files.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline {
namespace {

constexpr std::string_view every_key = R"(
space: unity
seed: 7
policy: {archetypes: {guard: {sight: {main: {range: 12, fov: 90}}}}}
duration: 2s
level:
  meshes: {pit: {file: ../levels/pit.obj, at: [3, 0, 1]}}
  boxes: {door: {min: [8, 0, 1], max: [9, 2, 2], muffle: 0.5, present: [[1s, never]]}}
  volumes: {fog: {kind: smoke, min: [1, 0, 2], max: [3, 4, 5], reveal: 2, present: [[0.5s, 1s]]}}
actors:
  guard:
    {archetype: guard, at: [1, 1, 2], pivot: 1, pitch: 5, disabled: [[1.5s, never]],
     path: [{t: 1s, head: 30, facing: 10}]}
  body: {kind: object, team: gang, at: [2, 2], light: 0.5, present: [[0.2s, never]]}
  thief: {at: [0, 5], body: {stances: {low: {eye: 1}}}, stance: low}
noises: [{t: 1s, at: [1, 1], kind: stone, every: 0.5s}]
damage: [{t: 1s, source: thief, victim: guard, hidden: true}]
script:
  - {t: 0.3s, actor: thief, stance: stand, team: gang}
  - {t: 1.1s, actor: guard, forget: [thief, body]}
  - {t: 1.2s, teams: [npc, player], is: neutral}
  - {t: 1.3s, actor: guard, forget: all}
)";

// Without its first lines, which name the file and the case.
std::string job_of(const ScenarioFile& file, std::size_t case_index, LevelCache& levels) {
  Workers workers;
  const Scenario scenario = file.read(case_index, levels, workers);
  std::string job;
  JobWriter(scenario, file, case_index, levels).write({}, [&](std::string_view text) {
    job += text;
  });
  return job.substr(job.find("\"policy\":"));
}

void check_round_trip(const ScenarioFile& file, LevelCache& levels) {
  const std::filesystem::path elsewhere = SIGHTLINE_SOURCE_DIR "/docs";
  Workers workers;
  for (std::size_t index = 0; index < file.case_names().size(); ++index) {
    const std::string text =
        scenario_yaml(file.read(index, levels, workers), file.root(index), elsewhere);
    const ScenarioFile copy(parse_yaml(text, path_text(elsewhere / "copy.yaml")));
    BOOST_TEST((job_of(copy, 0, levels) == job_of(file, index, levels)), text);
  }
}

BOOST_AUTO_TEST_CASE(the_writer_keeps_every_key) {
  LevelCache levels;
  check_round_trip(ScenarioFile(parse_yaml(std::string(every_key),
                                           SIGHTLINE_SOURCE_DIR "/scenarios/import/all.yaml")),
                   levels);
}

BOOST_AUTO_TEST_CASE(the_writer_keeps_spaces_logs_and_walks) {
  LevelCache levels;
  for (const std::string name : {"engines", "patrol", "playtest", "round_the_wall", "telemetry"}) {
    check_round_trip(ScenarioFile::load(SIGHTLINE_SOURCE_DIR "/scenarios/import/" + name + ".yaml"),
                     levels);
  }
}

}  // namespace
}  // namespace sightline
