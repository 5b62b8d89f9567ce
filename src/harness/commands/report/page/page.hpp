// The report as one page of HTML.
#pragma once

#include <functional>
#include <string>

#include "harness/commands/test/suite_runner.hpp"

namespace sightline::inline cmd_report {

// `reproduce` gives the command that repeats a run's failures.
std::string report_page(const Suite& suite, const std::vector<RunResult>& results,
                        const SuiteOptions& options, LevelCache& levels, Workers& workers,
                        const std::function<std::string(std::size_t run)>& reproduce);

}  // namespace sightline::inline cmd_report
