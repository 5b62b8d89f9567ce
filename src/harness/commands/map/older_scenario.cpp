#include "harness/commands/map/older_scenario.hpp"

#include <algorithm>
#include <utility>

#include "harness/platform/extended_files.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/level_writer.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_map {
namespace {

bool is_mesh_file(const std::filesystem::path& path) {
  const std::string ending = lower_case(path_text(path.extension()));
  return ending == ".glb" || ending == ".gltf" || ending == ".obj";
}

// A stored navmesh belongs to the new mesh, so the old one gets a bake.
void swap_mesh(const std::filesystem::path& old, const ScenarioFile& file, std::size_t case_index,
               Overrides& overrides) {
  const std::optional<Field> level = file.root(case_index).find("level");
  const std::optional<Field> mesh = level ? level->find("mesh") : std::nullopt;
  if (!mesh) {
    throw InputError({file.file()},
                     "--against: its level has no 'mesh' to replace; name the older scenario");
  }
  const std::filesystem::path folder =
      std::filesystem::absolute(path_from_utf8(file.file())).parent_path();
  overrides.push_back(parse_override(mesh->is_map() ? "level.mesh.file" : "level.mesh",
                                     yaml_scalar(path_from_folder(old, folder))));
  if (const auto navmesh = level->find("navmesh"); navmesh && navmesh->is_scalar())
    overrides.push_back(parse_override("level.navmesh", "{}"));
  overrides.push_back(parse_override("golden", "none"));
}

std::pair<bool, bool> states_level_and_cast(const std::filesystem::path& path) {
  const std::unique_ptr<YamlTree> tree = load_plain_yaml(path);
  return {tree->root().find("level") != nullptr, tree->root().find("actors") != nullptr};
}

// The extended file of the same name, or else the one that states the same parts.
std::filesystem::path newer_copy_of(const std::filesystem::path& old, const ScenarioFile& file) {
  std::vector<std::filesystem::path> bases = extended_files(path_from_utf8(file.file()));
  const auto is_namesake = [&](const auto& base) { return base.filename() == old.filename(); };
  if (std::ranges::count_if(bases, is_namesake) == 1)
    return *std::ranges::find_if(bases, is_namesake);
  const auto parts = states_level_and_cast(old);
  std::erase_if(bases, [&](const auto& base) { return states_level_and_cast(base) != parts; });
  if (bases.size() == 1) return bases.front();
  throw InputError({path_text(old)},
                   "--against: this is only a part of a scenario; give it the name of the file "
                   "that it is an older copy of, which " +
                       file.file() + " must extend");
}

}  // namespace

Scenario read_older(const std::filesystem::path& old, const ScenarioFile& file,
                    std::size_t case_index, Overrides overrides, LevelCache& levels,
                    Workers& workers) {
  const std::filesystem::path path = path_from_utf8(file.file());
  std::shared_ptr<const YamlTree> tree;
  if (is_mesh_file(old)) {
    swap_mesh(old, file, case_index, overrides);
    tree = load_yaml(path);
  } else {
    tree = load_yaml(old);
    if (ScenarioFile::is_policy(*tree))
      return file.read(case_index, levels, workers, levels.policy(old));
    if (is_shared(*tree)) {
      tree = with_inherited(load_plain_yaml(path), {newer_copy_of(old, file), old});
    } else {
      overrides.clear();  // So a scenario may be held against itself, with a value tried.
    }
  }
  overrides.push_back(parse_override("expect", "[]"));
  // Shares of the time compare only over the same time.
  const auto duration = file.root(case_index).require("duration").text();
  overrides.push_back(parse_override("duration", duration));
  const ScenarioFile older(tree, overrides);
  const bool has_one_case = older.case_names().size() == 1;
  return older.read(has_one_case ? 0 : older.case_index(file.case_names()[case_index]), levels,
                    workers);
}

}  // namespace sightline::inline cmd_map
