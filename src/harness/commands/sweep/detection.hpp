// The outcome "detected by anyone".
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "harness/commands/sweep/sweep.hpp"

namespace sightline::inline cmd_sweep {

// Each observer and target, with its place in Sweep::pairs.
using PairIndices = std::map<std::pair<ActorId, ActorId>, std::size_t>;
PairIndices pair_indices(const Sweep& sweep, const Scenario& scenario);

// Among the sweep's pairs. With `at`, the earliest of those that last until the end.
std::optional<Detection> first_detection(const Sweep& sweep, const Scenario& scenario);

}  // namespace sightline::inline cmd_sweep
