// The speeds at which a search tries each move.
#pragma once

#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline route {

struct Pace {
  MicrometresPerSecond speed;
  std::vector<StanceId> stances;
  bool is_creep = false;  // No stance's own speed, but one that some sight finds harder to see.
};

// The fastest first.
std::vector<Pace> paces_of(const Policy& policy, const std::vector<Gait>& gaits);

}  // namespace sightline::inline route
