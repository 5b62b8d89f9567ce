#pragma once

#include "harness/commands/mutate/mutants.hpp"

namespace sightline::inline cmd_mutate {

// The scenario that would notice this change, in words.
std::string scenario_to_add(const Mutation& mutation);

}  // namespace sightline::inline cmd_mutate
