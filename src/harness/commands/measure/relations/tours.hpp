// The usual probes, which take a target past each of the guard's edges and timers.
#pragma once

#include <memory>
#include <vector>

#include "harness/commands/measure/probes/landmarks.hpp"
#include "harness/commands/measure/relations/relation.hpp"

namespace sightline::inline cmd_measure {

using Tour = std::shared_ptr<Baseline>;

struct Tours {
  // Their stays are long enough for this rate.
  Tours(const Outline& outline, const Landmarks& marks, FrameRate rate);

  Tour encounter;            // In view until detected, and away until calm.
  Tour ahead;                // Outside the range, inside it, and away until lost.
  std::vector<Tour> sight;   // `ahead`, and each side of the view.
  std::vector<Tour> all;     // Those, and the view's top and bottom, noises and allies.
  Tour kept;                 // In view, and then just outside, where a wider cone may keep him.
  Tour ally;                 // Null if none is told.
  Tour survey;               // All round the guard outside the view, and then across it.
  std::vector<Tour> noises;  // One each, and time to forget it.
  Tour whole;                // Most of that in one, for a change that takes long to play.
  Probe hidden;  // A target in view but for a wall. It has no stays if there is no room.
};

inline Tour tour_of(Probe probe) {
  return std::make_shared<Baseline>(Baseline{std::move(probe)});
}

// Nearer than this, a wall would touch a body.
inline constexpr double room_for_a_wall = 1.4;

}  // namespace sightline::inline cmd_measure
