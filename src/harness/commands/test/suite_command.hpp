// What the commands that test a suite share: the choice of runs, the running and the report.
#pragma once

#include "harness/cli/command.hpp"
#include "harness/commands/test/suite_runner.hpp"
#include "harness/commands/test/test_report.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline cmd_test {

// Adds PATH, --case, --filter, --shard and --set, which choose_runs reads.
std::vector<Option> with_choice_options(std::vector<Option> options);
Suite choose_runs(const Arguments& arguments, Workers& jobs);

// Shows progress. `levels` may outlive the call.
std::vector<RunResult> run_suite_aloud(const Suite& suite, SuiteOptions options, Workers& jobs,
                                       Terminal& terminal, LevelCache* levels = nullptr,
                                       SuitePlan plan = {});

// `sightline test FILE --case NAME`, as we were called.
Reproducer test_reproducer(const Arguments& arguments);

// Adds a result for each run, and for each gap.
void record_suite(const Suite& suite, const std::vector<RunResult>& results,
                  const SuiteOptions& options, const Reproducer& reproducer, CiReport& report);

// Runs the suite, records it, and prints what changed, a line for each run, and report_suite's.
ExitStatus test_suite(const Suite& suite, const SuiteOptions& options, const Reproducer& reproducer,
                      Workers& jobs, LevelCache& levels, Terminal& terminal, CiReport& report);

// What test_suite does once the runs have ended.
ExitStatus tell_results(const Suite& suite, const std::vector<RunResult>& results,
                        const SuiteOptions& options, const Reproducer& reproducer,
                        const LevelCache& levels, Terminal& terminal, CiReport& report);

// Prints the failures, a game's table, and the count. A long output repeats the `summary`.
ExitStatus report_suite(const Suite& suite, const std::vector<RunResult>& results,
                        const SuiteOptions& options, const Reproducer& reproducer,
                        Terminal& terminal, const std::string& summary = "");

}  // namespace sightline::inline cmd_test
