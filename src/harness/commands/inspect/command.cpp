#include <fmt/format.h>

#include "harness/cli/level_case.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/inspect/survey.hpp"
#include "harness/level/meshes/mesh_placement.hpp"
#include "harness/level/meshes/mesh_selection.hpp"
#include "harness/level/navmesh_file.hpp"
#include "harness/platform/files.hpp"
#include "harness/scenario/file/project_file.hpp"
#include "loader/navmesh/mset.hpp"

namespace sightline {
namespace {

template <class Notes>
std::string note_lines(const Notes& notes) {
  std::string text;
  for (const std::string& note : notes) text += "note: " + note + '\n';
  return text;
}

// As it lies in the file, so that one which is too large for a level can be looked at too.
std::string inspect_mesh(const std::filesystem::path& path, const SurveyStyle& style) {
  const MeshRecipe recipe =
      plain_mesh_recipe(path, find_project(path.parent_path()).conventions.space);
  const MeshFile file = load_mesh_file(path, recipe.suffixes);
  const std::string choice = describe_choice(file, recipe);
  return survey_mesh(file, style) + survey_names(file, style) +
         (choice.empty() ? "" : "note: " + choice + '\n') + note_lines(file.notes) +
         note_lines(likely_mistakes(file));
}

std::string inspect_level(const LevelSource& source, const SurveyStyle& style) {
  LevelCache levels;
  const Mesh mesh = levels.assemble(source, true);
  std::string text = survey_mesh(mesh, style);
  if (const auto* path = std::get_if<std::filesystem::path>(&source.recipe.navmesh)) {
    const Navmesh navmesh = read_mset(*levels.navmesh_file(source), path_text(*path));
    text += survey_navmesh(navmesh, style);
    if (lies_apart(navmesh, mesh)) {
      text +=
          "note: the navmesh reaches beyond the triangles; a stored one is never moved, "
          "turned or scaled, so bake it again from this scenario\n";
    }
  }
  for (const MeshRecipe& recipe : source.recipe.meshes) {
    Mesh alone;
    add_placed(alone, *levels.mesh_file(recipe), recipe);
    for (const std::string& mistake : likely_mistakes(alone)) {
      text += fmt::format("note: {}: {}\n", recipe.name.empty() ? "mesh" : recipe.name, mistake);
    }
  }
  return text + levels.notes();
}

ExitStatus inspect(const Arguments& arguments, Terminal& terminal) {
  const std::string& input = arguments.get("FILE");
  const std::filesystem::path path = path_from_utf8(input);
  SurveyStyle style;
  if (arguments.has("--all")) style.most_rows = SIZE_MAX;
  if (path.extension() == ".yaml" || path.extension() == ".yml") {
    const ScenarioFile file = load_scenario(arguments, "FILE");
    const std::size_t index = level_case_flag(arguments, file);
    style.space = file.root(index).space();
    terminal.print(inspect_level(file.read_level_source(index), style));
    return ExitStatus::passed;
  }
  if (arguments.has("--case") || arguments.has("--set")) {
    throw InputError("--case and --set need a scenario");
  }
  const std::string bytes = is_mesh_path(path) ? "" : load_navmesh_file(path);
  terminal.print(is_detour_file(bytes) ? survey_navmesh(read_mset(bytes, input), style)
                                       : inspect_mesh(path, style));
  return ExitStatus::passed;
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Show what a mesh, a navmesh or a scenario's level holds, and its likely mistakes",
          "sightline inspect levels/keep.glb",
          {{"FILE", "", "An OBJ or glTF mesh, a navmesh, or a scenario", Option::Count::required},
           {"--case", "NAME", "The case whose level to show"},
           set_option(),
           {"--all", "", "List every name, and not the first 20 of each kind"}},
          inspect};
}

}  // namespace sightline
