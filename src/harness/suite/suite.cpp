#include "harness/suite/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/platform/files.hpp"
#include "harness/platform/glob.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/suite/golden.hpp"
#include "harness/suite/strays.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

namespace fs = std::filesystem;

struct Candidate {
  fs::path path;
  bool named = false;  // By the user; a policy is then a mistake, and not skipped.
};

struct Found {
  std::map<std::string, Candidate> files;  // By absolute path, so that none comes twice.
  std::map<std::string, fs::path> golden_folders;
  std::set<fs::path> visited;
};

std::string whole_name(const fs::path& path) {
  return path_text(fs::absolute(path).lexically_normal());
}

// Hidden entries are other programs': editors' copies, version control, CI settings.
std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!path_text(entry->path().filename()).starts_with('.')) entries.push_back(entry->path());
  }
  if (error) throw InputError({path_text(folder)}, "cannot list the folder: " + error.message());
  std::sort(entries.begin(), entries.end(),
            [](const fs::path& a, const fs::path& b) { return path_text(a) < path_text(b); });
  return entries;
}

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

void search(const fs::path& folder, Found& found) {
  if (!found.visited.insert(fs::canonical(folder)).second) return;  // Links may form a loop.
  found.golden_folders.emplace(whole_name(golden_folder(folder)), golden_folder(folder));
  for (const fs::path& entry : visible_entries(folder)) {
    if (is_folder(entry)) {
      search(entry, found);
    } else if (is_yaml(entry)) {
      found.files.emplace(whole_name(entry), Candidate{entry});
    }
  }
  // The goldens of a folder that was deleted whole.
  if (!is_under_scenarios(folder) || !is_folder(golden_folder(folder))) return;
  std::vector<fs::path> left = visible_entries(golden_folder(folder));
  std::erase_if(left, [&](const fs::path& entry) { return is_folder(folder / entry.filename()); });
  while (!left.empty()) {
    const fs::path entry = left.back();
    left.pop_back();
    if (!is_folder(entry) || fs::is_symlink(entry)) continue;
    found.golden_folders.emplace(whole_name(entry), entry);
    for (const fs::path& inner : visible_entries(entry)) left.push_back(inner);
  }
}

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

FileContents contents_of(const Candidate& candidate, const Overrides& overrides) {
  const std::string file = path_text(candidate.path);
  FileContents contents;
  std::vector<SuiteRun>& runs = contents.runs;
  try {
    std::shared_ptr<const YamlTree> tree = load_yaml(candidate.path);
    contents.is_requirements = ScenarioFile::is_requirements(*tree);
    if (!candidate.named && (contents.is_requirements || ScenarioFile::is_policy(*tree)))
      return contents;
    OverrideTally unread;  // Misses count only once the runs are chosen.
    const auto source = std::make_shared<ScenarioFile>(std::move(tree), overrides, &unread);
    for (const std::string& name : source->case_names()) {
      SuiteRun& run = runs.emplace_back(SuiteRun{file, name, source, runs.size()});
      if (source->has_golden(run.case_index)) run.golden = golden_path(candidate.path, name);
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
    if (!run.golden) continue;
    SuiteRun& owner = *owners.emplace(lower_case(whole_name(*run.golden)), &run).first->second;
    if (&owner == &run) continue;
    for (const auto& [one, other] : {std::pair(&run, &owner), std::pair(&owner, &run)}) {
      one->error = InputError(
          {one->file}, fmt::format("its golden {} is also that of {}; rename a file or a case",
                                   path_text(*one->golden), other->file));
    }
  }
}

std::vector<fs::path> find_orphans(const Found& found, const std::vector<SuiteRun>& runs) {
  std::set<std::string> owned;
  std::vector<std::string> perhaps_owned;  // The starts of the names of unread files' goldens.
  const auto add_unread = [&](const fs::path& file) {
    perhaps_owned.push_back(whole_name(golden_path(file, "").replace_extension()) + '.');
  };
  for (const SuiteRun& run : runs) {
    if (run.golden) owned.insert(whole_name(*run.golden));
    if (!run.source) add_unread(path_from_utf8(run.file));
  }
  std::vector<fs::path> orphans;
  for (const auto& [name, folder] : found.golden_folders) {
    if (!is_folder(folder)) continue;
    // A scenario beside the folder `scenarios` shares its goldens' folder.
    for (const fs::path& file : yaml_files_in(folder.parent_path())) {
      if (!found.files.contains(whole_name(file))) add_unread(file);
    }
    for (const fs::path& entry : visible_entries(folder)) {
      const std::string whole = whole_name(entry);
      const auto starts_it = [&](const std::string& start) { return whole.starts_with(start); };
      if (entry.extension() == ".jsonl" && !owned.contains(whole) &&
          std::none_of(perhaps_owned.begin(), perhaps_owned.end(), starts_it)) {
        orphans.push_back(entry);
      }
    }
  }
  return orphans;
}

Found search_all(const std::vector<fs::path>& paths) {
  Found found;
  for (const fs::path& path : paths) {
    std::error_code unreadable;
    if (!fs::exists(path, unreadable))
      throw InputError({path_text(path)}, "there is no such file or folder");
    if (is_folder(path)) {
      search(path, found);
    } else {
      found.files.insert_or_assign(whole_name(path), Candidate{path, true});
    }
  }
  return found;
}

bool matches(const SuiteRun& run, std::string_view pattern) {
  const std::string title = run.file + (run.case_name.empty() ? "" : " [" + run.case_name + ']');
  return matches_glob(title, '*' + std::string(pattern) + '*');
}

// They are no fault of the runs that are left.
void forget_unowned_files(Suite& suite) {
  suite.orphans.clear();
  suite.strays.clear();
  suite.is_part = true;
}

}  // namespace

bool is_yaml(const fs::path& file) {
  std::string name = lower_case(path_text(file.filename()));
  if (name.ends_with(".txt"))
    name.resize(name.size() - 4);  // Notepad adds it, and Explorer hides it.
  return name.ends_with(".yaml") || name.ends_with(".yml");
}

std::vector<fs::path> yaml_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  try {
    for (const fs::path& entry : visible_entries(folder / ".")) {
      if (is_yaml(entry) && !is_folder(entry)) files.push_back(folder / entry.filename());
    }
  } catch (const InputError&) {
    return {};
  }
  return files;
}

std::vector<fs::path> find_yaml_files(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  for (const auto& [name, candidate] : search_all(paths).files) files.push_back(candidate.path);
  return files;
}

Suite find_suite(const std::vector<fs::path>& paths, Workers& workers, const Overrides& overrides) {
  const Found found = search_all(paths);
  std::vector<std::string> names(paths.size());
  std::transform(paths.begin(), paths.end(), names.begin(), path_text);
  std::vector<Candidate> candidates;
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
  // An override can take away a case or its golden.
  if (overrides.empty()) suite.orphans = find_orphans(found, suite.runs);
  suite.strays = stray_requirements(requirements, {policies.begin(), policies.end()});
  suite.is_part = std::ranges::all_of(paths, [](const fs::path& path) {
    return !is_folder(path) || is_under_scenarios(path / "..");
  });
  return suite;
}

void check_overrides(const Suite& suite, const Overrides& overrides) {
  if (overrides.empty()) return;
  OverrideTally tally;
  std::set<std::string> tallied;
  std::set<std::string> case_names;
  for (const SuiteRun& run : suite.runs) {
    if (!run.source) return;  // It may be the one that they fit, and it fails the suite anyway.
    case_names.insert(run.case_name);
    if (!tallied.insert(run.file).second) continue;
    const ScenarioFile edited(load_yaml(path_from_utf8(run.file)), overrides, &tally);
  }
  tally.check(overrides);
  check_cases_reached(overrides, case_names);
}

void check_cases_reached(const Overrides& overrides, const std::set<std::string>& case_names) {
  for (const Override& change : overrides) {
    // Adding or removing a whole case shows in what is run.
    if (change.steps.front() != "cases" || change.steps.size() < 3) continue;
    std::string name = change.steps[1];
    for (std::size_t step = 2; step < change.steps.size() && !case_names.contains(name); ++step) {
      name += '.' + change.steps[step];  // A name may hold dots.
    }
    if (case_names.contains(name)) continue;
    throw InputError(
        fmt::format("--set {}: that case is not run, so nothing would change", change.key));
  }
}

void keep_case(Suite& suite, const std::string& case_name) {
  forget_unowned_files(suite);
  std::set<std::string> names;
  for (const SuiteRun& run : suite.runs) {
    if (!run.case_name.empty()) names.insert(run.case_name);
  }
  std::erase_if(suite.runs,
                [&](const SuiteRun& run) { return run.source && run.case_name != case_name; });
  if (!suite.runs.empty()) return;
  throw InputError(
      unknown_name("case", case_name, std::vector<std::string_view>(names.begin(), names.end())));
}

void keep_matches(Suite& suite, const std::vector<std::string>& patterns) {
  forget_unowned_files(suite);
  for (const std::string& pattern : patterns) {
    if (pattern.empty()) throw InputError("--filter: the text is empty");
    const auto may_match = [&](const SuiteRun& run) {
      return !run.source || matches(run, pattern);
    };
    if (std::ranges::any_of(suite.runs, may_match)) continue;
    throw InputError(
        fmt::format("--filter: '{}' is in the name of none of the {}; --list names them", pattern,
                    counted(std::ssize(suite.runs), "run")));
  }
  std::erase_if(suite.runs, [&](const SuiteRun& run) {
    const auto picks_it = [&](const std::string& pattern) { return matches(run, pattern); };
    return run.source && std::ranges::none_of(patterns, picks_it);
  });
}

void keep_shard(Suite& suite, std::size_t index, std::size_t count) {
  std::vector<SuiteRun> kept;
  for (std::size_t run = index - 1; run < suite.runs.size(); run += count)
    kept.push_back(suite.runs[run]);
  suite.runs = std::move(kept);
  suite.is_part |= count > 1;
  if (index > 1) forget_unowned_files(suite);
}

}  // namespace sightline::inline suite
