// Changes of place and of cover, for scenarios whose level is a recipe without a floor.
#pragma once

#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_certify {

// The box round all that can be sensed, or that senses.
struct Extent {
  Point min;
  Point max;

  // No point of it is farther from the vertical through the origin.
  Micrometres radius() const;
};
Extent extent_of(const Scenario& scenario);

Scenario moved(Scenario scenario, Point shift);

// About the vertical through the origin. Boxes and volumes allow only the nearest quarter turn.
Scenario turned(Scenario scenario, Millidegrees angle);

// Raises +X by this angle about the origin, so that all distances keep their length and gain a
// height. Walls become sheets, and turn about an eye at this height.
Scenario sloped(Scenario scenario, Millidegrees angle, Micrometres eye);

// Each plain wall becomes one face, whose front is towards the origin or away from it.
enum class Side : bool { front, back };
Scenario with_sheets_for_walls(Scenario scenario, Side towards_origin);

// Adds walls, a floor and a ceiling just outside all that happens, and before each observer a pane
// on every layer that it ignores.
Scenario indoors(Scenario scenario);

// Adds a level sheet, face up, across all that happens.
Scenario with_floor_at(Scenario scenario, Micrometres height);

}  // namespace sightline::inline cmd_certify
