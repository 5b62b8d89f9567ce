#include <fmt/format.h>

#include <algorithm>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/mutate/mutate_report.hpp"
#include "harness/commands/test/suite_command.hpp"
#include "harness/platform/thread_pool.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline {
namespace {

// In thousandths of a percent.
std::int64_t parse_percent(std::string text) {
  constexpr Measure percent{"a percentage", {{{"", 3}}}, "90 or 92.5", false};
  if (text.ends_with('%')) text.pop_back();
  return parse_number(text, percent, {0, 100 * thousand});
}

ExitStatus mutate(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const std::int64_t least = parse_flag(arguments, "--min-score", parse_percent).value_or(0);
  ThreadPool jobs(jobs_flag(arguments));
  const Overrides overrides = overrides_flag(arguments);
  const Suite suite = find_suite(paths_argument(arguments), jobs, overrides);
  check_overrides(suite, overrides);

  const std::vector<RunResult> before = run_suite_aloud(suite, {}, jobs, terminal);
  const auto passes = [](const RunResult& result) { return result.outcome() == Outcome::passed; };
  if (!std::all_of(before.begin(), before.end(), passes)) {
    record_suite(suite, before, {}, test_reproducer(arguments), report);
    const ExitStatus status = report_suite(suite, before, {}, test_reproducer(arguments), terminal);
    terminal.print("Nothing was mutated: the suite must pass as it stands.\n");
    return status;
  }

  LevelCache levels;
  const std::vector<MutantResult> results =
      test_mutants(suite, levels, jobs, [&](std::size_t done, std::size_t all) {
        if (terminal.progress_is_due())
          terminal.show_progress(fmt::format("{} of {} mutants", done, all));
      });
  terminal.print(mutation_report(results));
  const auto [noticed, survived] = score_of(results);
  if (noticed + survived == 0)
    throw InputError("there is no score: no policy states a value whose change could show");
  const std::int64_t score = noticed * 100 * thousand / (noticed + survived);
  const std::string verdict = fmt::format(
      "score {}%{}", decimal_text(score / 100, 1),
      score < least ? fmt::format(", below the {}% wanted", decimal_text(least, 3)) : "");
  terminal.print(verdict + '\n');
  CiResult& result = report.results.emplace_back(CiResult{"mutation score"});
  if (score < least) {
    result.outcome = Outcome::failed;
    result.problems.push_back({{}, verdict});
  }
  for (const MutantResult& mutant : results) {
    const Place& place = mutant.mutation.place;
    if (mutant.fate == Fate::survived && score < least) {
      result.problems.push_back(
          {place, "not noticed: " + mutant.mutation.text(), {"add " + mutant.note}});
    }
    // Without a score to reach, nothing is claimed.
    if (mutant.fate == Fate::not_varied && least > 0) {
      report.add_gap({{std::string(behavior_gap)}, place, "keys under 'behavior' are not varied"});
    }
  }
  return score < least ? ExitStatus::failed : ExitStatus::passed;
}

}  // namespace

Command mutate_command() {
  return with_ci_reports(
      {"mutate",
       "Nudge each policy value, and list the changes that no scenario notices",
       "sightline mutate scenarios --min-score 90",
       {{"PATH", "", "Scenario files and folders (default: scenarios)", Option::Count::many},
        {"--min-score", "PERCENT", "Fail if a smaller share of the changes is noticed"},
        set_option(),
        jobs_option()}},
      mutate);
}

}  // namespace sightline
