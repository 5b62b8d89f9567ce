// Plays each comparison once, and those that differ again: a finding must come back with other
// seeds and at other moments, so that chance makes none.
#pragma once

#include <vector>

#include "harness/commands/measure/relations/comparisons.hpp"

namespace sightline::inline cmd_measure {

class RelationTrials {
 public:
  // The third round.
  RelationTrials(Prober& prober, const Outline& outline, const Landmarks& marks,
                 const std::vector<FrameRate>& rates);

  // The fourth. `period` is the most that the guard's looks were found to be apart.
  void add_repeats(Prober& prober, double period);

  // Of all the relations but `poll_drift`.
  std::vector<RelationResult> results() const;

 private:
  void add_usual_takes(Prober& prober, Baseline& usual, int count) const;
  double lateness(FrameRate rate) const;
  std::vector<SignalDeparture> departures(const Comparison& comparison, const Trial& take) const;
  std::optional<RelationFinding> finding(const Comparison& comparison) const;

  ComparisonPlan plan_;
  double period_ = 0;
  bool is_steady_ = true;  // No take of a usual probe differed from another by more than timing.
};

}  // namespace sightline::inline cmd_measure
