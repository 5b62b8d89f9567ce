// The encounters by which a guard's times are measured, and the figures that they give.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/commands/measure/datasheet/datasheet.hpp"
#include "harness/commands/measure/probes/blinks.hpp"
#include "harness/commands/measure/probes/landmarks.hpp"

namespace sightline::inline cmd_measure {

// A way for a target to come into view: for the first time, with noises, or just after being lost.
enum class Entrance : std::uint8_t { plain, noisy, again };
Probe entrance_probe(const Outline& outline, Entrance entrance, double distance, FrameRate rate);
// From the start of the last stay. Nothing if the guard had not lost the target by then.
std::optional<double> time_to_detect(const Trial& trial, const Outline& outline);

Measured period_figure(const Blinks& answers);

class TimeFigures {
 public:
  // Adds the trials for one rate.
  TimeFigures(Prober& prober, const Outline& outline, const Landmarks& marks, FrameRate rate);

  // How long the steadiest signal outlasts the view.
  double unsee(const Outline& outline) const;
  void fill(RateFigures& column, const Outline& outline) const;

 private:
  Trials leaving_;
  Trials covered_;
  Trials near_;
  Trials far_;
  Trials again_;
  Trials calming_;
};

}  // namespace sightline::inline cmd_measure
