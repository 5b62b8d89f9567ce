// A target who comes and goes at uneven times. When the guard answers shows how often he looks.
#pragma once

#include <optional>

#include "harness/commands/measure/probes/outline.hpp"

namespace sightline::inline cmd_measure {

class Blinks {
 public:
  // Nothing if the guard takes too long to notice and to lose a target.
  static std::optional<Probe> probe(const Outline& outline);

  Blinks(const Trial& trial, Signal signal);

  const Trial& trial() const { return *trial_; }
  // By how much his delay varies.
  double spread() const;
  // The time between looks, if he keeps to one that is several frames long.
  std::optional<double> period() const;
  // Whether his answers could come from looks about so far apart.
  bool may_have_period(double period) const;

 private:
  struct Answers {
    std::vector<double> times;
    Readings delays;
  };

  const Trial* trial_;
  std::array<Answers, 2> answers_;  // To his coming, and to his going.
};

}  // namespace sightline::inline cmd_measure
