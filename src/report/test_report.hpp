// What `sightline test` prints.
#pragma once

#include <string>
#include <vector>

#include "harness/suite_runner.hpp"
#include "report/terminal.hpp"

namespace sightline {

// One line, as a run ends.
std::string result_line(const SuiteRun& run, const RunResult& result, Palette palette = {});

// The start of the command that repeats a run, to which the rates and the game's flags are added.
using Reproducer = std::function<std::string(const SuiteRun& run)>;

// `sightline test FILE --case NAME`. `program` is how we were called.
Reproducer test_reproducer(const std::string& program);

// The whole command that repeats a run's failures.
std::string reproducing_command(const SuiteRun& run, const RunResult& result,
                                const SuiteOptions& options, const Reproducer& reproducer);

// The rates and the summary; the lines that go under them; and both, with the place, as printed.
std::string failure_heading(const Failure& failure);
std::vector<std::string> failure_lines(const Failure& failure);
std::string failure_text(const Failure& failure);

// The checks that a run failed, or how its game broke, and last the command that repeats them.
std::string failure_report(const SuiteRun& run, const RunResult& result,
                           const SuiteOptions& options, const Reproducer& reproducer,
                           Palette palette = {});

// The orphans, and the count.
std::string closing_report(const Suite& suite, const std::vector<RunResult>& results,
                           Palette palette = {});

// A word that a POSIX shell hands on unchanged.
std::string shell_word(const std::string& text);

}  // namespace sightline
