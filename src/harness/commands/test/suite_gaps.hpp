// What a tested suite leaves unchecked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/commands/test/suite_runner.hpp"
#include "harness/suite/gaps.hpp"

namespace sightline::inline cmd_test {

// If the game was not judged on this run.
std::optional<Gap> gap_of_run(const SuiteRun& run, const RunResult& result);

// Files that nothing owns, events that the game does not report, those lost at a run's end, and
// requirements that nothing put to the test.
std::vector<Gap> gaps_of_suite(const Suite& suite, const std::vector<RunResult>& results,
                               const SuiteOptions& options);

// Whether a value of --accept could match in runs that were left out.
bool may_match_elsewhere(const std::string& name, const Suite& suite,
                         const std::vector<RunResult>& results, const SuiteOptions& options);

}  // namespace sightline::inline cmd_test
