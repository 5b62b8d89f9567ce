// What `sightline test` prints.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/test/suite_runner.hpp"
#include "harness/platform/terminal.hpp"

namespace sightline::inline cmd_test {

// One line, as a run ends.
std::string result_line(const SuiteRun& run, const RunResult& result, Palette palette = {});

// The start of the command that repeats a run, to which the rates and the game's flags are added.
using Reproducer = std::function<std::string(const SuiteRun& run)>;

// `sightline test FILE --case NAME`. `program` is how we were called.
Reproducer test_reproducer(const std::string& program);

// The whole command that repeats a run's failures.
std::string reproducing_command(const SuiteRun& run, const RunResult& result,
                                const SuiteOptions& options, const Reproducer& reproducer);

// The checks that a run failed, or how its game broke, and last the command that repeats them.
std::string failure_report(const SuiteRun& run, const RunResult& result,
                           const SuiteOptions& options, const Reproducer& reproducer,
                           Palette palette = {});

// The count.
std::string closing_report(const std::vector<RunResult>& results, Palette palette = {});

}  // namespace sightline::inline cmd_test
