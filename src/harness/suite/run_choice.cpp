// --case, --filter and --shard, and whether --set reaches the runs that they leave.
#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/files.hpp"
#include "harness/platform/glob.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/suite/suite.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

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
