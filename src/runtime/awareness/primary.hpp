#pragma once

#include <cstdint>
#include <span>

#include "runtime/awareness/pair.hpp"

namespace sightline::inline awareness {

// By actor id, each actor's place among all when they are sorted by name.
using NameRanks = std::span<const std::uint32_t>;

// Where a tracked pair stands before distances count. Less is better.
int priority_rank(const Pair& pair, const ObserverTick& tick);

// The primary target at the end of this tick, or nobody. The pairs are tracked ones, and include
// all of the best rank.
ActorId choose_primary(std::span<const Pair* const> pairs, ActorId present, Point feet,
                       NameRanks ranks, const ObserverTick& tick);

}  // namespace sightline::inline awareness
