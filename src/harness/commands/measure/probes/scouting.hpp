// The probes that need to know nothing of a game, and the outline that they give.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "harness/commands/measure/probes/outline.hpp"

namespace sightline::inline cmd_measure {

// From 0.6 m to 600 m, each half as far again, and none a round number at which a zone might end.
const std::vector<double>& scouted_distances();

// The first round: where is a target noticed at all?
class FirstLook {
 public:
  FirstLook(Prober& prober, FrameRate rate);

  // Nothing if no target ahead was noticed. It keeps to `wanted_distance` if that is in view.
  std::optional<Outline> outline(std::optional<double> wanted_distance) const;

  // The target comes nearer: ahead with each of four facings, and from each of the other sides.
  const Trials& by_facing() const { return by_facing_; }
  const Trials& by_bearing() const { return by_bearing_; }

 private:
  FrameRate rate_;
  Trials by_distance_;
  Trials by_facing_;
  Trials by_bearing_;
};

// Part of the second round: how long does the guard take to detect, to lose and to calm down?
class FirstTimings {
 public:
  FirstTimings(Prober& prober, const Outline& outline);

  void complete(Outline& outline) const;

 private:
  Trials open_;
  Trials penned_;
  std::vector<std::pair<const Trial*, const Trial*>> twins_;
};

}  // namespace sightline::inline cmd_measure
