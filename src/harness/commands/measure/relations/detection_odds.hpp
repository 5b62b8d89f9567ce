// A guard who detects by chance must have the same odds at every frame rate. One probe cannot show
// that, so many are ranked.
#pragma once

#include <optional>
#include <vector>

#include "harness/commands/measure/probes/outline.hpp"
#include "harness/commands/measure/relations/relation.hpp"

namespace sightline::inline cmd_measure {

class DetectionOdds {
 public:
  // Adds no trials for a guard whose time to detect hardly varies.
  DetectionOdds(Prober& prober, const Outline& outline, const std::vector<FrameRate>& rates);

  std::optional<RelationFinding> finding() const;

 private:
  double time_of(const Trial* trial) const;

  Signal signal_;
  Trials usual_;
  Trials fastest_;  // The same probes, at the highest rate.
};

}  // namespace sightline::inline cmd_measure
