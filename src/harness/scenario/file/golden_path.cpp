#include "harness/scenario/file/golden_path.hpp"

#include <optional>

#include "harness/platform/files.hpp"

namespace sightline::inline scenario {
namespace {

namespace fs = std::filesystem;

fs::path absolute_folder(const fs::path& folder) {
  // POSIX keeps a separator at the end, and Windows drops it.
  const fs::path whole = fs::absolute(folder / ".").lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

std::optional<fs::path> nearest_scenarios(fs::path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() == "scenarios") return folder;
  }
  return std::nullopt;
}

}  // namespace

fs::path golden_folder(const fs::path& folder) {
  const fs::path whole = absolute_folder(folder);
  const std::optional<fs::path> scenarios = nearest_scenarios(whole);
  const fs::path golden = scenarios ? absolute_folder(scenarios->parent_path() / "golden" /
                                                      whole.lexically_relative(*scenarios))
                                    : whole / "golden";
  return folder.is_absolute() ? golden : golden.lexically_proximate(fs::current_path());
}

bool is_under_scenarios(const fs::path& folder) {
  return nearest_scenarios(absolute_folder(folder)).has_value();
}

fs::path golden_path(const fs::path& scenario, const std::string& case_name) {
  const std::string name =
      path_text(scenario.stem()) + (case_name.empty() ? "" : ".") + case_name + ".jsonl";
  return golden_folder(scenario.parent_path()) / path_from_utf8(name);
}

fs::path game_golden_path(fs::path golden) {
  return golden.replace_extension(".game.jsonl");
}

bool lies_among_goldens(const fs::path& file) {
  if (file.extension() != ".jsonl") return false;
  const fs::path own_folder = absolute_folder(fs::absolute(file).parent_path());
  std::error_code absent;
  for (fs::path folder = own_folder; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() != "golden") continue;
    // Outside `scenarios`, a golden is named after a file beside its folder.
    const fs::path beside = folder.parent_path();
    if (fs::is_directory(beside / "scenarios", absent)) return true;
    if (folder != own_folder) continue;
    for (fs::path stem = file.filename(); stem.has_extension();) {
      stem = stem.stem();
      for (const char* ending : {".yaml", ".yml"}) {
        if (fs::exists((beside / stem).concat(ending), absent)) return true;
      }
    }
  }
  return false;
}

fs::path kept_bake_path(fs::path golden) {
  return golden.replace_extension(kept_bake_ending);
}

}  // namespace sightline::inline scenario
