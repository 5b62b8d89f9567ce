// What `sightline measure` does with its arguments.
#pragma once

#include "harness/cli/command.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline cmd_measure {

ExitStatus run_measure(const Arguments& arguments, Terminal& terminal, CiReport& ci);

}  // namespace sightline::inline cmd_measure
