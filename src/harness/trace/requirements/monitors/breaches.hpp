// Finds the requirements that one run breaks.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "harness/trace/requirements/requirements.hpp"

namespace sightline::inline trace {

struct Breach {
  const Requirement* requirement = nullptr;
  ActorId observer = nobody;  // For an alert, the one that it reached.
  ActorId target = nobody;
  Ticks tick;
  std::string what;  // "guard -> thief: detected 0.200 s after it was first sensed".
  // The key of a bound that the run went past to get there; empty if it kept to them all.
  std::string_view past_bound;
};

enum class Breaches : std::uint8_t { all, within_bounds };

// Replays the reference run. Gives the first breach of each requirement, the earliest first.
std::vector<Breach> find_breaches(const Scenario& scenario,
                                  std::span<const Requirement> requirements, Breaches wanted);

}  // namespace sightline::inline trace
