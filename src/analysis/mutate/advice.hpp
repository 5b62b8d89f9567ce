#pragma once

#include "analysis/mutate/mutants.hpp"

namespace sightline {

// The scenario that would notice this change, in words.
std::string scenario_to_add(const Mutation& mutation);

}  // namespace sightline
