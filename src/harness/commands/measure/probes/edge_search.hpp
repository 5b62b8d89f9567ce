// Finds one edge of a sense by steps towards it, which grow finer with each round. Each pass ends
// at the first change, so what a guard does once he has noticed cannot blur it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "harness/commands/measure/probes/outline.hpp"

namespace sightline::inline cmd_measure {

// The view's top and bottom are found at two distances, whose slope needs no height of the eye.
enum class EdgeKind : std::uint8_t {
  range,
  nearest,
  all_round,
  left,
  right,
  up_near,
  up_far,
  down_near,
  down_far,
  hearing,
  alerts,
  range_once_seen,
  left_once_seen,
  right_once_seen
};

// Where a value of the search puts the target, a noise or an ally.
Spot edge_spot(EdgeKind kind, double value, const Outline& outline);

// The last value before the change, and the first after it. They are equal if the change came at
// once, or never.
struct Bracket {
  double before = 0;
  double after = 0;
  Interval doubt;  // Wider, in case the guard was slower or quicker than was allowed for.
  bool is_at_once = false;
  bool is_never = false;

  double middle() const { return (before + after) / 2; }
};

class EdgeSearch {
 public:
  // It looks from `whole.from` to `whole.to`, first and finely across `likely`.
  EdgeSearch(EdgeKind kind, Interval whole, Interval likely);
  // The first pass takes just these values.
  EdgeSearch(EdgeKind kind, std::vector<double> values);

  // Narrows the search by the last round's passes, and adds new ones.
  void add_passes(Prober& prober, const Outline& outline, const std::vector<FrameRate>& rates);

  // Of the last round. `unsee` is how long the steadiest signal outlasts the view at that rate.
  std::vector<Bracket> brackets(FrameRate rate, double unsee) const;

 private:
  struct Pass {
    Trials trials;  // One, or for alerts one for each value.
    double lag = 0;
    const Trial* wait = nullptr;  // Just inside the edge, where a guard may be slowest.
  };

  double step_length(const Outline& outline, FrameRate rate) const;
  double known_lag(const Outline& outline) const;
  void choose_values(double step);
  Pass add_pass(Prober& prober, const Outline& outline, FrameRate rate, int take) const;
  double first_notice(const Trial& trial) const;
  std::size_t changing_step(const Pass& pass, double lag) const;

  EdgeKind kind_;
  Interval whole_;
  Interval likely_;
  std::vector<double> values_;
  std::vector<Pass> passes_;
  Signal held_ = Signal::sees;
  int rounds_ = 0;
};

}  // namespace sightline::inline cmd_measure
