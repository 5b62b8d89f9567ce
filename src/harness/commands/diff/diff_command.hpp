// What `sightline diff` does with its arguments.
#pragma once

#include "harness/cli/command.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline cmd_diff {

ExitStatus run_diff(const Arguments& arguments, Terminal& terminal, CiReport& report);

}  // namespace sightline::inline cmd_diff
