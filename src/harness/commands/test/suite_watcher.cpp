#include "harness/commands/test/suite_watcher.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>
#include <utility>

#include "harness/level/meshes/mesh_file.hpp"
#include "harness/level/navmesh_file.hpp"
#include "harness/platform/extended_files.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/golden_path.hpp"
#include "harness/trace/requirements/requirements.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_test {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds poll_interval{100};

// Takes a few values that name no file, which costs nothing: they never change.
bool may_be_a_path(const Field& field) {
  constexpr std::array<std::string_view, 7> keys{"policy", "mesh", "navmesh", "file",
                                                 "log",    "path", "noises"};
  if (std::ranges::find(keys, field.key()) != keys.end()) return true;
  const std::string_view text = field.node().text;
  const std::size_t dot = text.rfind('.');
  return dot != std::string_view::npos && dot + 1 < text.size() && text[dot + 1] >= 'A';
}

// From the text and not from a run, which stops at the first file that is missing or bad.
void collect_paths(const Field& field, std::set<fs::path>& paths) {
  try {
    if (field.is_scalar()) {
      if (may_be_a_path(field)) paths.insert(read_path(field));
      return;
    }
    for (const Field& child : field.is_map() ? field.entries() : field.items()) {
      collect_paths(child, paths);
    }
  } catch (const InputError&) {
    return;  // The run tells of it, and only an edit of the scenario can mend it.
  }
}

std::set<fs::path> files_named_by(const SuiteRun& run) {
  std::set<fs::path> paths;
  try {
    // With overrides, a scenario is unreadable while its policy is.
    const auto file =
        run.source ? run.source
                   : std::make_shared<ScenarioFile>(ScenarioFile::load(path_from_utf8(run.file)));
    for (const Field& entry : file->root(run.case_index).entries()) {
      if (entry.key() != "cases" && entry.key() != "description") collect_paths(entry, paths);
      if (entry.key() == "policy" && entry.is_scalar()) {
        paths.insert(requirements_path(read_path(entry)));
      }
    }
  } catch (const InputError&) {
    return paths;
  }
  return paths;
}

// A glTF file may keep its vertices in files of their own, a navmesh may be a folder, and a policy
// may extend others.
std::vector<fs::path> buffers_of(const fs::path& path) {
  const std::string ending = lower_case(path_text(path.extension()));
  if (ending == ".yaml" || ending == ".yml" || ending == ".json") return extended_files(path);
  constexpr std::array<std::string_view, 4> extensions{".gltf", ".glb", ".GLTF", ".GLB"};
  if (std::ranges::count(extensions, path_text(path.extension())) == 0)
    return files_in_navmesh_folder(path);
  try {
    return files_beside_mesh(path);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

SuiteWatcher::SuiteWatcher(std::vector<fs::path> paths, std::function<Suite()> find)
    : paths_(std::move(paths)), find_(std::move(find)) {}

SuiteWatcher::Round SuiteWatcher::next_round() {
  seen_ = look();
  buffers_.clear();
  const auto before = std::exchange(inputs_, {});
  const auto has_changed = [&](const auto& file) { return seen_.at(file.first) != file.second; };
  if (std::ranges::any_of(cached_, has_changed)) {
    levels_ = std::make_unique<LevelCache>();
    cached_.clear();
  }
  Suite suite = find_();
  Round round{{.orphans = suite.orphans, .strays = suite.strays, .is_part = true}};
  for (SuiteRun& run : suite.runs) {
    const RunName& name = round.all.emplace_back(run.file, run.case_name);
    const Inputs& inputs = inputs_[name] = inputs_of(run);
    const auto old = before.find(name);
    if (old == before.end() || old->second != inputs) round.stale.runs.push_back(std::move(run));
  }
  return round;
}

void SuiteWatcher::wait_for_change() const {
  // An editor empties or renames a file before it writes the new one.
  for (Stamps earlier = seen_;;) {
    std::this_thread::sleep_for(poll_interval);
    Stamps now = look();
    if (now != seen_ && now == earlier) return;
    earlier = std::move(now);
  }
}

SuiteWatcher::Stamp SuiteWatcher::stamp_of(const fs::path& path) {
  std::error_code absent;
  return {fs::last_write_time(path, absent), fs::file_size(path, absent)};
}

SuiteWatcher::Stamps SuiteWatcher::look() const {
  Stamps stamps = seen_;
  for (const fs::path& path : paths_) {
    try {
      // A folder's own time moves with every editor's backup, so only its presence counts.
      stamps[path / ""] = {{}, 0};
      for (const fs::path& file : find_yaml_files({path})) stamps.try_emplace(file);
    } catch (const std::runtime_error&) {
      stamps[path / ""] = {{}, 1};
    }
  }
  for (auto& [path, stamp] : stamps) {
    if (path.has_filename()) stamp = stamp_of(path);
  }
  return stamps;
}

SuiteWatcher::Inputs SuiteWatcher::inputs_of(const SuiteRun& run) {
  Inputs inputs{.error = run.error ? run.error->what() : ""};
  const auto add = [&](const fs::path& path) {
    // A scenario that came while the suite was read has no stamp from before, and so runs again.
    if (!seen_.contains(path)) seen_[path] = path_text(path) == run.file ? Stamp{} : stamp_of(path);
    return *inputs.files.emplace(path, seen_[path]).first;
  };
  const fs::path file = path_from_utf8(run.file);
  add(file);
  if (!buffers_.contains(file)) buffers_[file] = extended_files(file);
  for (const fs::path& base : buffers_[file]) add(base);
  if (run.golden) add(*run.golden);
  if (run.golden) add(kept_bake_path(*run.golden));
  for (const fs::path& path : files_named_by(run)) {
    cached_.insert(add(path));
    if (!buffers_.contains(path)) buffers_[path] = buffers_of(path);
    for (const fs::path& buffer : buffers_[path]) cached_.insert(add(buffer));
  }
  return inputs;
}

}  // namespace sightline::inline cmd_test
