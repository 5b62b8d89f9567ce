#pragma once

#include <string>

#include "harness/scenario/scenario.hpp"

namespace sightline {

// The first case of a scenario. Its paths are taken from the library's folder.
Scenario scenario_from_text(const std::string& yaml);

}  // namespace sightline
