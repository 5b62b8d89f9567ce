// What `sightline mutate` prints.
#pragma once

#include <string>
#include <vector>

#include "analysis/mutate/scoring.hpp"

namespace sightline {

// Those left out, the survivors, and last the count.
std::string mutation_report(const std::vector<MutantResult>& results);

}  // namespace sightline
