// One sample of a sight, cut down to its verdict and its cause.
#pragma once

#include "harness/commands/explain/explain_context.hpp"
#include "runtime/senses/sight_result.hpp"

namespace sightline::inline cmd_explain {

// `point` is the one that the verdict names, and `line` what the account says of the line to it:
// empty if that is clear.
SightFacts facts_of_sample(const ExplainContext& explanation, const SightQuery& query,
                           const SightVerdict& verdict, const PointResult& point,
                           const std::string& line);

}  // namespace sightline::inline cmd_explain
