// --accept, --junit, --json and GitHub's annotations, for the commands that judge.
#pragma once

#include "harness/cli/command.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline cli {

// Prints as any command does, and also adds what it judges to the report.
using JudgingRun = std::function<ExitStatus(const Arguments&, Terminal&, CiReport&)>;

// A command that declares it has a summary of what changed, in each of its reports.
Option markdown_option();

// Gives the command its flags and its `run`. Whatever stops that run is in the reports too.
// The gaps that it adds to the report are printed after it, and fail it unless accepted.
Command with_ci_reports(Command command, JudgingRun run);

}  // namespace sightline::inline cli
