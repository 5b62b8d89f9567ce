// Looks over a tested run before any of it is recorded: which playbacks it has, and where they
// differ.
#pragma once

#include "harness/commands/report/recording/run_survey.hpp"
#include "harness/commands/test/suite_runner.hpp"

namespace sightline::inline cmd_report {

RunSurvey survey_run(const Scenario& scenario, const SuiteRun& run, const RunResult& result,
                     const SuiteOptions& options);

}  // namespace sightline::inline cmd_report
