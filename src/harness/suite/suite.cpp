#include "harness/suite/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/platform/extended_files.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/project_file.hpp"
#include "harness/suite/file_search.hpp"
#include "harness/suite/golden.hpp"
#include "harness/suite/strays.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

namespace fs = std::filesystem;

struct FileContents {
  std::vector<SuiteRun> runs;
  bool is_requirements = false;
  std::set<fs::path> policies;  // The files that its cases name.
};

void note_policy(const ScenarioFile& file, std::size_t case_index, std::set<fs::path>& policies) {
  try {
    const std::optional<Field> policy = file.root(case_index).find("policy");
    if (policy && policy->is_scalar()) policies.insert(read_path(*policy));
  } catch (const InputError&) {
    return;  // The run of that case tells of it.
  }
}

FileContents contents_of(const FoundFile& candidate, const Overrides& overrides) {
  const std::string file = path_text(candidate.path);
  FileContents contents;
  std::vector<SuiteRun>& runs = contents.runs;
  try {
    std::shared_ptr<const YamlTree> tree = load_yaml(candidate.path);
    contents.is_requirements = ScenarioFile::is_requirements(*tree);
    if (!candidate.named && !is_scenario(*tree)) return contents;
    OverrideTally unread;  // Misses count only once the runs are chosen.
    const auto source = std::make_shared<ScenarioFile>(std::move(tree), overrides, &unread);
    for (const std::string& name : source->case_names()) {
      SuiteRun& run = runs.emplace_back(SuiteRun{file, name, source, runs.size()});
      if (source->has_golden(run.case_index)) {
        const fs::path golden = golden_path(candidate.path, name);
        if (source->has_policy(run.case_index)) run.golden = golden;
        run.game_golden = game_golden_path(golden);
      }
      note_policy(*source, run.case_index, contents.policies);
    }
  } catch (const InputError& error) {
    runs = {{.file = file, .error = error}};
  }
  return contents;
}

// Windows and macOS would hold two names that differ only in case as one file.
void refuse_shared_goldens(std::vector<SuiteRun>& runs) {
  std::map<std::string, SuiteRun*> owners;
  for (SuiteRun& run : runs) {
    if (!run.game_golden) continue;
    SuiteRun& owner =
        *owners.emplace(lower_case(absolute_name(*run.game_golden)), &run).first->second;
    if (&owner == &run) continue;
    for (const auto& [one, other] : {std::pair(&run, &owner), std::pair(&owner, &run)}) {
      one->error =
          InputError({one->file},
                     fmt::format("its golden {} is also that of {}; rename a file or a case",
                                 path_text(one->golden.value_or(*one->game_golden)), other->file));
    }
  }
  // The model's golden of `a.game` keeps the name that the game's of `a` would have.
  for (const SuiteRun& run : runs) {
    const auto other =
        run.golden ? owners.find(lower_case(absolute_name(*run.golden))) : owners.end();
    if (other != owners.end()) other->second->game_golden.reset();
  }
}

}  // namespace

bool is_scenario(const YamlTree& tree) {
  return !ScenarioFile::is_requirements(tree) && !ScenarioFile::is_policy(tree) &&
         !is_project(tree) && !is_shared(tree);
}

Suite find_suite(const std::vector<fs::path>& paths, Workers& workers, const Overrides& overrides) {
  const FoundFiles found = search_paths(paths);
  std::vector<std::string> names(paths.size());
  std::transform(paths.begin(), paths.end(), names.begin(), path_text);
  std::vector<FoundFile> candidates;
  candidates.reserve(found.files.size());
  for (const auto& [name, candidate] : found.files) candidates.push_back(candidate);
  std::vector<FileContents> by_file(candidates.size());
  workers.run(candidates.size(), [&](std::size_t index) {
    by_file[index] = contents_of(candidates[index], overrides);
  });

  Suite suite;
  std::vector<fs::path> requirements;
  std::set<fs::path> policies;
  for (std::size_t index = 0; index < by_file.size(); ++index) {
    FileContents& contents = by_file[index];
    suite.runs.insert(suite.runs.end(), contents.runs.begin(), contents.runs.end());
    if (contents.is_requirements) requirements.push_back(candidates[index].path);
    policies.merge(contents.policies);
  }
  if (suite.runs.empty())
    throw InputError("no scenario (a .yaml file) is in " + join_words(names, " or "));
  refuse_shared_goldens(suite.runs);
  suite.has_game_goldens = std::ranges::any_of(suite.runs, [](const SuiteRun& run) {
    std::error_code absent;
    return run.game_golden && fs::exists(*run.game_golden, absent);
  });
  // An override can take away a case or its golden.
  if (overrides.empty()) suite.orphans = find_orphans(found, suite.runs);
  suite.strays = stray_requirements(requirements, {policies.begin(), policies.end()});
  suite.is_part = std::ranges::all_of(paths, [](const fs::path& path) {
    return !is_folder(path) || is_under_scenarios(path / "..");
  });
  return suite;
}

}  // namespace sightline::inline suite
