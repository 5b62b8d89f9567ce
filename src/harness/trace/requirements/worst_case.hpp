// The worst case of each promise, in closed form. Each errs, if at all, towards the worse.
#pragma once

#include <optional>
#include <string>

#include "harness/trace/requirements/alert_routes.hpp"
#include "harness/trace/requirements/timing.hpp"

namespace sightline::inline trace {

// Each holds for an observer that is of the archetype at some time during the span, whatever it was
// before and becomes after. The archetype must be the policy's own, and no copy.
class WorstCases {
 public:
  WorstCases(const Policy& policy, const PromiseBounds& bounds)
      : policy_(policy), bounds_(bounds), swaps_(policy, bounds.any_archetype) {}

  const ArchetypeSwaps& swaps() const { return swaps_; }
  AlertRoutes routes() const { return {policy_, swaps_, bounds_}; }

  bool detects_nobody(const Archetype& archetype) const;
  // From the first tick on which the target is sensed.
  Ticks fastest_detection(const Archetype& archetype, const DetectionScope& scope) const;
  // Why even the briefest cover may lose a target; absent if it cannot.
  std::optional<std::string> sight_gap(const Archetype& archetype) const;
  // What cover is taken to begin with, in millipoints times the tick rate.
  std::int64_t least_meter(const Archetype& archetype) const;
  // The longest cover that never loses a target, whichever sight watches it.
  Ticks cover_survived(const Archetype& archetype) const;
  // From the last observation by anybody.
  Ticks slowest_calm(const Archetype& archetype) const;

 private:
  const Policy& policy_;
  PromiseBounds bounds_;
  ArchetypeSwaps swaps_;
};

}  // namespace sightline::inline trace
