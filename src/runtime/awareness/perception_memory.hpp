// All that one observer knows.
#pragma once

#include <span>
#include <vector>

#include "runtime/awareness/pair.hpp"

namespace sightline::inline awareness {

// An alert that an observer is about to send.
struct WindUp {
  ActorId target = nobody;
  Ticks ends;
};

struct PerceptionMemory {
  std::vector<Pair> pairs;         // By target. A blank pair is not kept ...
  std::vector<ActorId> forgotten;  // ... but leaves its target here, sorted, unless it is unknown.
  ActorId primary = nobody;
  std::vector<WindUp> wind_ups;  // By target.

  // The pair as it stands, whether it is kept or not.
  Pair recall(ActorId target) const;
  // The most aware state among its pairs.
  State alertness() const;
};

// Steps the pairs that have a stimulus, which may be empty. There must be one for each pair whose
// deadline has come, whose wind-up ends or for which an alert arrives. Both lists are sorted by
// target and hold at most one entry for each.
void step_pairs(PerceptionMemory& memory, std::span<const PairStimulus> stimuli,
                std::span<const Alert> arrivals, const ObserverTick& tick);

}  // namespace sightline::inline awareness
