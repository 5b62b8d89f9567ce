// What is printed of a game under test.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/test/suite_runner.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline cmd_test {

// The scenarios by rate, and then what was checked and what was not.
std::string game_summary(const Suite& suite, const std::vector<RunResult>& results,
                         const SuiteOptions& options);

// The same of one run, for other programs.
CiGame game_record(const RunResult& result, const SuiteOptions& options);

// The cause, and the end of the game's output.
std::string fault_report(const GameFault& fault);

}  // namespace sightline::inline cmd_test
