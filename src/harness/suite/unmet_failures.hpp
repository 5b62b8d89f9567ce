// Expectations that were not met, in words.
#pragma once

#include <string_view>
#include <vector>

#include "harness/scenario/play/judge.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline suite {

// The kind of their headlines.
inline constexpr std::string_view unmet_kind = "unmet";

// One for each line of `expect`, however many observers fail it. `unmet` is in the scenario's
// order.
std::vector<Failure> unmet_failures(const std::vector<UnmetExpectation>& unmet,
                                    const Scenario& scenario);

}  // namespace sightline::inline suite
