#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "harness/platform/extended_files.hpp"
#include "harness/platform/files.hpp"
#include "harness/scenario/file/scenario_file.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

struct SharedFiles : TestFolder {
  SharedFiles() {
    write("shared/normal.yaml", R"(archetypes:
  guard: {sight: {main: {range: 10, fov: 90}}, hearing: {range: 5}}
  elite: {extends: guard, hearing: {range: 9}}
)");
    write("shared/wall.obj", "v 4 0 0\nv 4 3 0\nv 4 0 9\nf 1 2 3\n");
    write("shared/level.yaml", R"(shared: true
level:
  mesh: wall.obj
  boxes: {crate: {min: [0, 0, 5], max: [1, 1, 6]}}
)");
    write("shared/cast.yaml", R"(shared: true
policy: normal.yaml
actors:
  porter: {archetype: guard, at: [1, 2], path: [{t: 1, at: [3, 2]}]}
  captain: {archetype: elite, at: [0, 0]}
)");
  }

  static Scenario read(const std::string& more, const Overrides& overrides = {}) {
    write("a.yaml", "extends: [shared/level.yaml, shared/cast.yaml]\nduration: 1s\n" + more);
    LevelCache levels;
    Workers workers;
    return ScenarioFile::load("a.yaml", overrides).read(0, levels, workers);
  }

  static std::string refusal(const std::string& more = "") {
    try {
      read(more);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  }
};

bool has_text(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_scenario_takes_a_level_and_a_cast_from_other_folders, SharedFiles) {
  const Scenario scenario = read("actors: {thief: {at: [8, 0]}, porter: {facing: 90}}");
  BOOST_TEST(scenario.file == "a.yaml");
  BOOST_TEST_REQUIRE(scenario.actors.size() == 3U);
  BOOST_TEST(scenario.level.collision->mesh().faces.size() == 1U + 12U);
  const Motion& porter = scenario.actors[1].motion;
  BOOST_TEST(porter.facing[0].value.count == 90'000);
  BOOST_TEST(porter.position.back().value.x == metres(3).count);
}

BOOST_FIXTURE_TEST_CASE(none_removes_an_inherited_map_or_list, SharedFiles) {
  const Scenario scenario =
      read("level: {boxes: {crate: none}}\nactors: {captain: none, porter: {path: none}}");
  BOOST_TEST(scenario.level.collision->mesh().faces.size() == 1U);
  BOOST_TEST_REQUIRE(scenario.actors.size() == 1U);
  BOOST_TEST(scenario.actors[0].motion.position.size() == 1U);
}

BOOST_FIXTURE_TEST_CASE(an_extended_policy_reaches_the_archetypes_that_extend_one, SharedFiles) {
  const std::string changes = R"(archetypes: {guard: {sight: {main: {range: 20, half_angle: 10}}},
    elite: {hearing: none}})";
  write("hard.yaml", "extends: shared/normal.yaml\n" + changes);
  for (const std::string& policy :
       {std::string("hard.yaml"), "{extends: shared/normal.yaml, " + changes + "}"}) {
    const Scenario scenario = read("policy: " + policy);
    const Archetype& elite = scenario.policy->archetypes.at(0);
    BOOST_TEST(elite.sights.at(0).range.count == metres(20).count);
    BOOST_TEST(elite.sights.at(0).fov.count == degrees(20).count);
    BOOST_TEST(!elite.hearing.has_value());  // Neither its own, nor the guard's.
    BOOST_TEST(scenario.policy->archetypes.at(1).hearing.has_value());
  }
}

BOOST_FIXTURE_TEST_CASE(set_reaches_an_inherited_value_and_its_paths_start_here, SharedFiles) {
  write("two.obj", "v 4 0 0\nv 4 3 0\nv 4 0 9\nv 4 3 9\nf 1 2 3\nf 2 3 4\n");
  const Scenario scenario = read("", {parse_override("level.mesh=two.obj"),
                                      parse_override("archetypes.guard.hearing.range=7")});
  BOOST_TEST(scenario.level.collision->mesh().faces.size() == 2U + 12U);
  BOOST_TEST(scenario.policy->archetypes.at(1).hearing->rings[0].range.count == metres(7).count);
}

BOOST_FIXTURE_TEST_CASE(a_fault_is_placed_in_the_file_that_holds_it, SharedFiles) {
  BOOST_TEST(refusal("actors: {porter: {facing: up}}").starts_with("a.yaml:3:27"));
  write("shared/cast.yaml", "policy: normal.yaml\nactors:\n  porter: {at: [0, 0], facnig: 1}");
  BOOST_TEST(refusal("actors: {porter: {light: 1}}").starts_with("shared/cast.yaml:3:24"));
  write("shared/cast.yaml", "\nextends: gone.yaml");
  BOOST_TEST(refusal().starts_with("shared/cast.yaml:2:10"));
  BOOST_TEST(has_text(path_text(extended_files("a.yaml").back()), "gone.yaml"));
}

BOOST_FIXTURE_TEST_CASE(what_cannot_be_extended_is_refused, SharedFiles) {
  const auto with_cast = [](const std::string& text) {
    write("shared/cast.yaml", text);
    return refusal();
  };
  BOOST_TEST(has_text(with_cast("extends: ../a.yaml"), "in a circle"));
  BOOST_TEST(has_text(with_cast("archetypes: {}"), "this is a policy"));
  BOOST_TEST(has_text(with_cast("space: unreal"), "state the same 'space'"));
  BOOST_TEST(has_text(with_cast("- 1"), "holds no keys"));
  BOOST_TEST(has_text(with_cast("extends: $base"), "a case cannot choose"));
  BOOST_TEST(has_text(with_cast("policy: {extends: level.yaml}"), "can extend only a policy"));
  // Each of these names the next twice, which makes 126 files to read.
  for (int link = 0; link < 7; ++link) {
    const std::string next = std::to_string(link + 1) + ".yaml";
    write("shared/" + std::to_string(link) + ".yaml",
          link == 6 ? "seed: 1" : fmt::format("extends: [{0}, {0}]", next));
  }
  BOOST_TEST(has_text(with_cast("extends: 0.yaml"), "limit of 64"));
}

BOOST_FIXTURE_TEST_CASE(a_shared_file_is_not_played_but_gives_its_level, SharedFiles) {
  write("whole.yaml", "shared: true\nextends: [shared/level.yaml, shared/cast.yaml]\nduration: 1s");
  const ScenarioFile file = ScenarioFile::load("whole.yaml");
  LevelCache levels;
  Workers workers;
  BOOST_CHECK_THROW(file.read(0, levels, workers), InputError);
  BOOST_TEST(file.read_level_source(0).recipe.boxes.size() == 1U);
}

}  // namespace sightline
