#pragma once

#include "harness/commands/audit/playtest/playtest.hpp"

namespace sightline::inline cmd_audit {

// `keys` are those that a scenario may put beside `log`, as entries of a YAML map: "time_unit: ms".
Playtest read_playtest(const std::string& file, Space space, const std::vector<std::string>& keys);

}  // namespace sightline::inline cmd_audit
