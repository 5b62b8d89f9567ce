// The words for a route and for its lack, which the command and a failed expectation share.
#pragma once

#include <string>
#include <vector>

#include "harness/route/route_search.hpp"

namespace sightline::inline route {

// To the millisecond: "30.25 s".
std::string seconds_text(Nanoseconds time);
// To a tenth of a metre.
std::string rough_length(Micrometres length, Space space);

// The observer or the door. Empty for the other causes.
std::string stopper_name(const Stop& stop, const Scenario& scenario);
// "g4 detects at 30.25 s".
std::string stop_text(const Stop& stop, const Scenario& scenario);

// "thief to [4, 0, 9] by 60 s, never detected".
std::string question_text(const RouteQuestion& question, const Scenario& scenario);

// For an answer without a path: where the way closes, and how finely it looked.
std::vector<std::string> closure_lines(const RouteAnswer& answer, const RouteQuestion& question,
                                       const Scenario& scenario);

}  // namespace sightline::inline route
