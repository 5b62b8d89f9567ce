// What the exploration looks for in one run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "harness/trace/requirements/requirements.hpp"

namespace sightline::inline cmd_explore {

struct Problem {
  std::string kind;  // Equal for problems that one find stands for: "flicker-guard".
  std::string what;

  // The expectation that fails on it, unless every run is checked for it.
  std::string observer;
  std::string target;
  Ticks first;
  Ticks last;
  std::string check;  // "never: lost", or empty.
};

// The first of each kind.
std::vector<Problem> find_problems(const Scenario& run, std::span<const Requirement> requirements);

}  // namespace sightline::inline cmd_explore
