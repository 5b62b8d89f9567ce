#include "harness/suite/kept_bake.hpp"

#include "harness/platform/files.hpp"
#include "harness/scenario/file/golden_path.hpp"

namespace sightline::inline suite {

std::optional<Failure> check_kept_bake(const Scenario& scenario, LevelCache& levels) {
  const LevelRecipe& recipe = *scenario.recipe;
  std::error_code absent;
  if (!std::filesystem::exists(recipe.kept_bake, absent) || levels.kept_bake({recipe}))
    return std::nullopt;
  return Failure{{path_text(recipe.kept_bake)},
                 "the golden's navmesh is damaged, or the level or its bake settings have changed; "
                 "--update bakes it anew"};
}

std::optional<std::string> update_kept_bake(const Scenario& scenario, LevelCache& levels,
                                            OutputSet& updates) {
  const LevelSource source{*scenario.recipe};
  const std::filesystem::path file =
      kept_bake_path(golden_path(path_from_utf8(scenario.file), scenario.case_name));
  if (std::holds_alternative<BakeSettings>(source.recipe.navmesh)) {
    if (source.recipe.kept_bake.empty() || levels.kept_bake(source)) return std::nullopt;
    updates.write(file, *levels.navmesh_file(source));
    return "wrote " + path_text(file);
  }
  const auto* stored = std::get_if<std::filesystem::path>(&source.recipe.navmesh);
  std::error_code absent;
  if (!std::filesystem::exists(file, absent) ||
      (stored != nullptr && std::filesystem::equivalent(*stored, file, absent)))
    return std::nullopt;
  updates.remove(file);
  return "removed " + path_text(file);
}

}  // namespace sightline::inline suite
