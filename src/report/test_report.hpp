// What `sightline test` prints.
#pragma once

#include <string>
#include <vector>

#include "harness/suite_runner.hpp"

namespace sightline {

// One line, as a run ends.
std::string result_line(const SuiteRun& run, const RunResult& result);

// A failed run's checks, and last the command that repeats them. `program` is how we were called,
// and `rates` are those that the user asked for.
std::string failure_report(const SuiteRun& run, const RunResult& result, const std::string& program,
                           const std::vector<FrameRate>& rates);

// The orphans, and the count.
std::string closing_report(const Suite& suite, const std::vector<RunResult>& results);

// A word that a POSIX shell hands on unchanged.
std::string shell_word(const std::string& text);

}  // namespace sightline
