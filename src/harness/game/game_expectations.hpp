// Holds a trace against the expectations that its events can answer.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/scenario/play/judge.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline game {

// Only what rests on the kinds in `reports` is judged. An event between two ticks counts from the
// later, but a span must hold between its ticks too.
std::vector<UnmetExpectation> unmet_by_trace(const Trace& trace, const std::set<Report>& reports,
                                             const Scenario& scenario);

// The kinds of event that the expectation needs and `reports` lacks, and its keys that only the
// model can answer.
std::vector<std::string> unanswered_keys(const Expectation& wanted,
                                         const std::set<Report>& reports);

}  // namespace sightline::inline game
