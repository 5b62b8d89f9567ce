// The one line with which an explanation starts.
#pragma once

#include "harness/commands/explain/explain_context.hpp"

namespace sightline::inline cmd_explain {

// "guard has not noticed thief at 2.000 s: sight main misses it, 1.310 degrees outside the cone".
std::string answer_line(const ExplainContext& explanation, const PairFacts& facts);

}  // namespace sightline::inline cmd_explain
