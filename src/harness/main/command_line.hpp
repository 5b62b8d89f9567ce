#pragma once

#include "harness/cli/command.hpp"

namespace sightline {

// Runs the command that the words ask for; the first word is the program. Bad usage throws an
// InputError.
ExitStatus run_command_line(const std::vector<Command>& commands,
                            const std::vector<std::string>& words, Terminal& terminal);

}  // namespace sightline
