// Holds a trace against the expectations that its events can answer.
#pragma once

#include <set>
#include <vector>

#include "harness/scenario/play/judge.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline game {

// Only what rests on the kinds in `reports` is judged. An event between two ticks counts from the
// later.
std::vector<UnmetExpectation> unmet_by_trace(const Trace& trace, const std::set<Report>& reports,
                                             const Scenario& scenario);

}  // namespace sightline::inline game
