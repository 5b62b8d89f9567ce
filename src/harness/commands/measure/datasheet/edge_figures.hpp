// The searches for all of a guard's edges, and the figures that they give.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "harness/commands/measure/datasheet/datasheet.hpp"
#include "harness/commands/measure/probes/edge_search.hpp"

namespace sightline::inline cmd_measure {

class EdgeFigures {
 public:
  // The second, third and fourth round.
  void add_coarse(Prober& prober, const Outline& outline);
  void add_finer(Prober& prober, const Outline& outline);
  void add_finest(Prober& prober, const Outline& outline, const std::vector<FrameRate>& rates);

  // What the last round says, over all its passes at the outline's rate.
  std::map<EdgeKind, Bracket> known(const Outline& outline) const;

  // `unsee` is how long the steadiest signal outlasts the view at the column's rate.
  void fill(RateFigures& column, const Outline& outline, double unsee) const;

 private:
  void fill_height(RateFigures& column, const Outline& outline, bool is_up) const;

  std::map<EdgeKind, EdgeSearch> searches_;
  Trials chains_;  // Of allies, each within reach of only the one before.
};

}  // namespace sightline::inline cmd_measure
