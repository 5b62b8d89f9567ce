#include "harness/commands/test/suite_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/commands/explain/explain_failures.hpp"
#include "harness/commands/test/game_report.hpp"
#include "harness/commands/test/suite_gaps.hpp"
#include "harness/game/model_judge.hpp"
#include "harness/platform/shell_word.hpp"
#include "harness/suite/change_summary.hpp"
#include "harness/trace/timeline.hpp"

namespace sightline::inline cmd_test {
namespace {

struct Shard {
  std::size_t index;
  std::size_t count;
};

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw InputError("write I/N, as in 1/4 for the first of four");
  const auto count = parse_number<std::int64_t>(text.substr(slash + 1), any_count);
  const auto index = parse_number<std::int64_t>(text.substr(0, slash), {1, count});
  return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

}  // namespace

std::vector<Option> with_choice_options(std::vector<Option> options) {
  options.insert(
      options.begin(),
      {{"PATH", "", "Scenario files and folders (default: scenarios)", Option::Count::many},
       {"--case", "NAME", "Only the cases of this name"},
       {"--filter", "TEXT", "Only the runs whose path or case holds this; * is any text",
        Option::Count::many},
       {"--shard", "I/N", "Only the I-th of N shares of the runs, from 1"},
       set_option()});
  return options;
}

Suite choose_runs(const Arguments& arguments, Workers& jobs) {
  const std::optional<Shard> shard = parse_flag(arguments, "--shard", parse_shard);
  const Overrides overrides = overrides_flag(arguments);
  Suite suite = find_suite(paths_argument(arguments), jobs, overrides);
  if (const auto name = arguments.find("--case")) keep_case(suite, *name);
  if (arguments.has("--filter")) keep_matches(suite, arguments.all("--filter"));
  check_overrides(suite, overrides);
  if (shard) keep_shard(suite, shard->index, shard->count);
  return suite;
}

std::vector<RunResult> run_suite_aloud(const Suite& suite, SuiteOptions options, Workers& jobs,
                                       Terminal& terminal, LevelCache* levels, SuitePlan plan) {
  std::atomic<std::size_t> finished = 0;
  options.explain = explain_failures;
  options.on_tick = [&](const SuiteRun& /*run*/, Ticks tick, Ticks last) {
    if (!terminal.progress_is_due()) return;
    terminal.show_progress(fmt::format("{} of {} runs done; tick {} of {}", finished.load(),
                                       suite.runs.size(), tick.count, last.count));
  };
  options.on_game_progress = game_progress(terminal);
  options.on_result = [&](const SuiteRun& /*run*/, const RunResult& /*result*/) { ++finished; };
  LevelCache own_levels;
  LevelCache& cache = levels != nullptr ? *levels : own_levels;
  std::vector<RunResult> results = run_suite(suite, options, cache, jobs, std::move(plan));
  return results;
}

Reproducer test_reproducer(const Arguments& arguments) {
  std::string flags = set_flags_text(arguments);
  for (const std::string flag : {"--project", "--verdicts", "--requirements"}) {
    if (const auto value = arguments.find(flag)) flags += ' ' + flag + ' ' + shell_word(*value);
  }
  for (const std::string& name : arguments.all("--accept"))
    flags += " --accept " + shell_word(name);
  return [start = test_reproducer(arguments.program()), flags](const SuiteRun& run) {
    return start(run) + flags;
  };
}

void record_suite(const Suite& suite, const std::vector<RunResult>& results,
                  const SuiteOptions& options, const Reproducer& reproducer, CiReport& report) {
  for (std::size_t index = 0; index < results.size(); ++index) {
    const SuiteRun& run = suite.runs[index];
    const RunResult& result = results[index];
    CiResult& record =
        report.results.emplace_back(CiResult{run_title(run.file, run.case_name), run.file,
                                             run.case_name, result.outcome(), result.failures});
    if (result.error) record.problems.push_back({result.error->place(), result.error->cause()});
    if (result.game) record.game = game_record(result, options);
    if (result.game && result.game->fault) {
      const GameFault& fault = *result.game->fault;
      record.problems.push_back(
          {{run.file}, "the game broke: " + fault.cause, {fault.output}, {fault.rate}});
    }
    if (result.game && !options.game->ties_fail && !result.game->ties().empty()) {
      record.problems.push_back(tie_failure(run.file, result.game->ties()));
    }
    if (const auto gap = gap_of_run(run, result)) report.add_gap(*gap, record);
    if (record.outcome >= Outcome::failed)
      record.reproduce = reproducing_command(run, result, options, reproducer);
  }
  if (options.game && proves_nothing(suite, results)) {
    report.add_problem(Outcome::failed, {{}, "no event of the game was compared"});
  }
  for (const Gap& gap : gaps_of_suite(suite, results, options)) report.add_gap(gap);
  report.acceptance.excuse(
      [&](const std::string& name) { return may_match_elsewhere(name, suite, results, options); });
  report.orphans = suite.orphans;
}

ExitStatus test_suite(const Suite& suite, const SuiteOptions& options, const Reproducer& reproducer,
                      Workers& jobs, LevelCache& levels, Terminal& terminal, CiReport& report) {
  const std::vector<RunResult> results = run_suite_aloud(suite, options, jobs, terminal, &levels);
  return tell_results(suite, results, options, reproducer, levels, terminal, report);
}

ExitStatus tell_results(const Suite& suite, const std::vector<RunResult>& results,
                        const SuiteOptions& options, const Reproducer& reproducer,
                        const LevelCache& levels, Terminal& terminal, CiReport& report) {
  record_suite(suite, results, options, reproducer, report);
  const std::string summary = summary_text(summarise_changes(report));
  terminal.print(summary);
  for (std::size_t index = 0; index < results.size(); ++index)
    terminal.print(result_line(suite.runs[index], results[index], terminal.palette()));
  terminal.print(levels.notes());
  return report_suite(suite, results, options, reproducer, terminal, summary);
}

ExitStatus report_suite(const Suite& suite, const std::vector<RunResult>& results,
                        const SuiteOptions& options, const Reproducer& reproducer,
                        Terminal& terminal, const std::string& summary) {
  // The causes come last, where they are read first.
  std::size_t lines = results.size();
  ExitStatus status = ExitStatus::passed;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const Outcome outcome = results[index].outcome();
    if (outcome != Outcome::failed && outcome != Outcome::broke) continue;
    const std::string text =
        failure_report(suite.runs[index], results[index], options, reproducer, terminal.palette());
    lines += static_cast<std::size_t>(std::ranges::count(text, '\n'));
    terminal.print(text);
    status = std::max(status, outcome == Outcome::broke ? ExitStatus::broke : ExitStatus::failed);
  }
  if (options.game) {
    terminal.print(game_summary(suite, results, options));
    if (proves_nothing(suite, results)) status = std::max(status, ExitStatus::failed);
  }
  for (const RunResult& result : results) {
    if (!result.error) continue;
    terminal.print_error(std::string(result.error->what()) + '\n');
    status = std::max(status, ExitStatus::bad_input);
  }
  if (!summary.empty() && outgrows_a_screen(lines))
    terminal.print('\n' + summary.substr(0, summary.size() - 1));
  terminal.print(closing_report(results, terminal.palette()));
  return status;
}

}  // namespace sightline::inline cmd_test
