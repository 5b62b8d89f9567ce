#include "harness/commands/report/level_page.hpp"

#include <string>
#include <utility>

#include "harness/level/level_cache.hpp"
#include "harness/platform/files.hpp"
#include "harness/scenario/file/project_file.hpp"

namespace sightline::inline cmd_report {

void add_bare_mesh(PageWriter& page, const std::filesystem::path& path, Workers& workers) {
  Scenario scenario = scenario_without_policy({});
  scenario.space = find_project(path.parent_path()).conventions.space;
  LevelSource source{.recipe = {.meshes = {plain_mesh_recipe(path, scenario.space)}}};
  LevelCache levels;
  scenario.level = levels.load(source, workers);
  scenario.description = "A click on the floor copies its coordinates. ";
  try {
    source.recipe.navmesh = BakeSettings{};
    scenario.level = levels.load(source, workers);
    scenario.description += "The navmesh is baked with the default settings.";
  } catch (const InputError& error) {
    scenario.description += "There is no navmesh: " + error.cause() + '.';
  }
  RunRecording recording =
      page.recorder().record(scenario, {.playbacks = {{.name = "level", .is_replayed = true}}});
  if (!levels.notes().empty()) recording.notices.push_back(levels.notes());
  page.add({.file = path_text(path), .recording = std::move(recording), .is_bare_mesh = true});
}

}  // namespace sightline::inline cmd_report
