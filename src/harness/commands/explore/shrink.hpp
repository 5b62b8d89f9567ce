// Takes from a run all that its problem does not need.
#pragma once

#include "harness/commands/explore/problems.hpp"

namespace sightline::inline cmd_explore {

struct Find {
  Scenario run;
  Problem problem;
};

// The level's last `loose_boxes` objects may be left out too.
Find shrink(Find find, std::span<const Requirement> requirements, std::size_t loose_boxes);

}  // namespace sightline::inline cmd_explore
