#include "harness/level/bake/bake.hpp"

#include <fmt/format.h>

#include "harness/cli/level_case.hpp"
#include "harness/cli/output_paths.hpp"
#include "harness/commands/commands.hpp"
#include "harness/level/bake/keys.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/scenario/file/project_file.hpp"
#include "loader/navmesh/mset.hpp"

namespace sightline {
namespace {

LevelSource level_of(const Arguments& arguments) {
  const std::filesystem::path path = path_from_utf8(arguments.get("FILE"));
  if (is_mesh_path(path)) {
    if (arguments.has("--set")) throw InputError("--set: this needs a scenario, and not a mesh");
    const Space space = find_project(path.parent_path()).conventions.space;
    return {.recipe = {.meshes = {plain_mesh_recipe(path, space)}}};
  }
  const ScenarioFile file = load_scenario(arguments, "FILE");
  return file.read_level_source(level_case_flag(arguments, file));
}

ExitStatus bake(const Arguments& arguments, Terminal& terminal) {
  const std::string& input = arguments.get("FILE");
  const std::string& output = arguments.get("-o,--output");
  const LevelSource level = level_of(arguments);
  const auto* stated = std::get_if<BakeSettings>(&level.recipe.navmesh);
  BakeSettings settings = stated != nullptr ? *stated : BakeSettings{};
  visit_keys(settings, [&]<class Value>(const Key& key, Value& value) {
    value = number_flag<Value>(arguments, bake_flag(key), key.limits, level.space).value_or(value);
  });

  LevelCache levels;
  const Mesh mesh = levels.walkable_mesh(level);
  AtomicFile file(navmesh_output_path(output));
  ThreadPool jobs(jobs_flag(arguments));
  const std::string tiles =
      blaming({input}, "navmesh", [&] { return bake_navmesh(mesh, settings, jobs); });
  const Navmesh navmesh = read_mset(tiles, "the baked navmesh");
  file.write(tiles);
  file.commit();
  terminal.print(levels.notes());
  terminal.print(fmt::format("wrote {}: {} polygons from {} triangles\n", output,
                             navmesh.polygon_count(), mesh.faces.size()));
  return ExitStatus::passed;
}

}  // namespace

Command bake_command() {
  Command command{
      "bake",
      "Bake a level's navmesh and store it, so that goldens are portable",
      "sightline bake levels/keep.obj -o levels/keep.navmesh --agent-radius 0.3",
      {{"FILE", "", "An OBJ or glTF mesh, or a scenario with a level", Option::Count::required},
       {"-o,--output", "OUT", "The navmesh file to write", Option::Count::required},
       {"--case", "NAME", "The case whose level to bake"},
       set_option(),
       jobs_option()},
      bake};
  const BakeSettings defaults;
  visit_keys(defaults, [&](const Key& key, const auto& value) {
    command.options.push_back(
        {bake_flag(key), "VALUE",
         fmt::format("{} Default {}", key.help, number_text(value.count, measure_of(value)))});
  });
  return command;
}

}  // namespace sightline
