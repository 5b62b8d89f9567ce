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

// What a search or a scan reads of a pair, so that it need not load the whole of each.
struct PairSummary {
  static constexpr std::int16_t untracked = INT16_MAX;

  ActorId target = nobody;
  std::int16_t least_rank =
      0;               // Its priority_rank at the last step. Waiting only makes that worse.
  bool fills = false;  // It is seen, and its meter was not full.
  Ticks deadline;
};

struct PerceptionMemory {
  // Cache, one for each pair. Clear it when the pairs are changed from outside this file.
  std::vector<PairSummary> summaries;
  std::vector<Pair> pairs;         // By target. A blank pair is not kept ...
  std::vector<ActorId> forgotten;  // ... but leaves its target here, sorted, unless it is unknown.
  ActorId primary = nobody;
  std::vector<WindUp> wind_ups;  // By target.

  // Makes summaries that were cleared, with every pair due. `find` and what follows need them.
  void summarize();
  Pair* find(ActorId target) {
    const PairSummary* summary = find_target(summaries, target);
    return summary != nullptr ? &pair_of(*summary) : nullptr;
  }
  Pair& pair_of(const PairSummary& summary) { return pairs[&summary - summaries.data()]; }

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
