// Puts tested runs on the page.
#pragma once

#include "harness/commands/report/page/page.hpp"
#include "harness/commands/test/suite_runner.hpp"

namespace sightline::inline cmd_report {

// `reproduce` is the command that repeats the run's failures.
void add_tested_run(PageWriter& page, const SuiteRun& run, const RunResult& result,
                    const SuiteOptions& options, LevelCache& levels, const std::string& reproduce);

// What concerns no single run.
std::vector<std::string> suite_notices(const Suite& suite, const std::vector<RunResult>& results,
                                       const SuiteOptions& options);

}  // namespace sightline::inline cmd_report
