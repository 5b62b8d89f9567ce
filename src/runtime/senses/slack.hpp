#pragma once

#include <algorithm>

#include "runtime/core/units.hpp"

namespace sightline::inline senses {

// A verdict stands while the eye and the body points each travel less than `travel`, and the view
// turns by less than `turn`. With a slack of 0, it stands while they do not move at all.
struct Slack {
  static constexpr double endless = 1e18;
  static constexpr double none = -1e6;  // It may change while nobody moves.

  double travel = endless;  // Micrometres.
  double turn = endless;    // Radians.
};

inline Slack least(Slack a, Slack b) {
  return {std::min(a.travel, b.travel), std::min(a.turn, b.turn)};
}

// No slack that rests on the level or on a volume is greater, so a change to either concerns only
// the observers near it.
inline constexpr Micrometres most_line_slack = metres(2);

}  // namespace sightline::inline senses
