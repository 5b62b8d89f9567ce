// The tick that best shows why a check on a whole span has failed.
#pragma once

#include <string>
#include <vector>

#include "harness/scenario/play/replay.hpp"

namespace sightline::inline cmd_explain {

struct TurningPoint {
  const Expectation* expectation;
  Ticks tick;
  std::string reason;  // One line, to stand above the explanation.
};

// For the failed checks on spans, other than those of which the span's last tick tells most. Of
// a line about any observer, only that of the one who came nearest.
std::vector<TurningPoint> find_turning_points(const Scenario& scenario,
                                              const ReplayOptions& options);

}  // namespace sightline::inline cmd_explain
