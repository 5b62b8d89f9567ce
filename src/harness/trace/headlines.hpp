// The little that a reviewer reads first of how two traces differ.
#pragma once

#include <vector>

#include "harness/trace/difference.hpp"
#include "harness/trace/failure.hpp"
#include "runtime/core/space.hpp"

namespace sightline::inline trace {

// The earliest difference, and then the one that a player would notice most, if that is another.
std::vector<Headline> headlines_of(const std::vector<Difference>& all, Space space);

}  // namespace sightline::inline trace
