// What `sightline mutate` prints.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/mutate/scoring.hpp"

namespace sightline::inline cmd_mutate {

// Those left out, the survivors, and last the count.
std::string mutation_report(const std::vector<MutantResult>& results);

}  // namespace sightline::inline cmd_mutate
