// The flags and the project's keys that say what a game is held to.
#pragma once

#include <vector>

#include "harness/cli/command.hpp"
#include "harness/commands/test/suite_runner.hpp"

namespace sightline::inline cmd_test {

// The game's options, with --verdicts and --requirements.
std::vector<Option> with_verdict_options(std::vector<Option> options);

// The game, if there is one, with its rates, verdicts and requirements.
SuiteOptions verdict_flags(const Arguments& arguments);

}  // namespace sightline::inline cmd_test
