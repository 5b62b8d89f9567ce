// Certifies one policy file: its figures, its scenes, a game and its requirements.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/cli/command.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline cmd_certify {

// The report must hold no result of another policy. `strays` count against this one.
ExitStatus certify_policy(const std::filesystem::path& file, const std::vector<Gap>& strays,
                          const Arguments& arguments, Terminal& terminal, CiReport& report);

}  // namespace sightline::inline cmd_certify
