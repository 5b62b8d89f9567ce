#pragma once

#include <vector>

#include "harness/scenario/scenario.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline cmd_explain {

// Gives each failure that has a moment its explanation, of which the first line is the answer.
void explain_failures(const Scenario& scenario, std::vector<Failure>& failures);

}  // namespace sightline::inline cmd_explain
