#include "harness/commands/diff/diff_side.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/golden_path.hpp"
#include "harness/suite/file_search.hpp"
#include "harness/trace/timeline.hpp"

namespace sightline::inline cmd_diff {
namespace {

namespace fs = std::filesystem;

bool may_be_scenario(const fs::path& file) {
  try {
    return is_scenario(*load_yaml(file));
  } catch (const InputError&) {
    return true;  // Its run tells of it.
  }
}

// Beside scenarios, a file with this ending may be a log that one of them reads.
bool names_our_format(const fs::path& file) {
  std::string opening(256, ' ');
  std::ifstream(file, std::ios::binary).read(opening.data(), std::ssize(opening));
  std::erase(opening, '\0');  // UTF-16
  return opening.find("\"sightline-") != std::string::npos;
}

std::vector<fs::path> traces_under(const fs::path& folder, bool is_beside_scenarios) {
  std::vector<fs::path> traces;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    const fs::path& path = entry->path();
    if (path_text(path.filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (path.extension() == ".jsonl" && !is_folder(path) &&
               (!is_beside_scenarios || lies_among_goldens(path) || names_our_format(path))) {
      traces.push_back(path);
    }
  }
  return traces;
}

}  // namespace

DiffSide read_side(const fs::path& path, const Overrides& overrides, Workers& jobs) {
  std::error_code absent;
  if (!fs::exists(path, absent)) return {};
  const bool is_file = !is_folder(path);
  if (is_file && !is_yaml(path)) return {{{}, {.title = path_text(path), .trace = path}}};
  const auto within = [&](const fs::path& file) {
    return is_file ? ""
                   : path_text(fs::absolute(file).lexically_normal().lexically_relative(
                         fs::absolute(path).lexically_normal()));
  };

  DiffSide side;
  std::set<std::string> owned;
  if (is_file || std::ranges::any_of(find_yaml_files({path}), may_be_scenario)) {
    const Suite suite = find_suite({path}, jobs, overrides);
    check_overrides(suite, overrides);
    for (const SuiteRun& run : suite.runs) {
      const std::string file = within(path_from_utf8(run.file));
      const bool has_game_golden = run.game_golden && fs::exists(*run.game_golden, absent);
      for (const auto& golden : {run.golden, run.game_golden}) {
        if (golden) owned.insert(absolute_name(*golden));
      }
      // No case's name has a slash.
      if (has_game_golden) {
        side[{file, run.case_name + "/game"}] = {.title = path_text(*run.game_golden),
                                                 .trace = *run.game_golden};
      }
      if (has_game_golden && !run.error && !run.source->has_policy(run.case_index)) continue;
      side[{file, run.case_name}] = {run_title(run.file, run.case_name), run};
    }
  }
  if (is_file) return side;
  for (const fs::path& trace : traces_under(path, !side.empty())) {
    if (!owned.contains(absolute_name(trace)))
      side[{within(trace), ""}] = {.title = path_text(trace), .trace = trace};
  }
  return side;
}

}  // namespace sightline::inline cmd_diff
