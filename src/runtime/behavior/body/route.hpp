// Planning a MoveState's route, and following it over the ground and over off-mesh links.
#pragma once

#include <optional>

#include "runtime/behavior/body/movement.hpp"

namespace sightline::inline behavior {

// What is left of a walk measures as no length below this, so rounded strides cost no extra tick.
inline constexpr Micrometres negligible = first_beyond({});

bool plan_route(MoveState& state, const Pose& pose, Point goal, Terrain& terrain);
// Whether doors have changed, since this was last asked, so that the plan no longer holds.
bool doors_upset_plan(MoveState& state, Point feet, const Terrain& terrain);

// The length of the rest of the route, or any value above `enough`.
Micrometres length_left(const MoveState& state, Point feet, Micrometres enough);
// Where the feet would be after so much of the route.
Point point_ahead(const MoveState& state, Point feet, Micrometres length);

std::optional<Blockage> follow_route(MoveState& state, Point& feet, Micrometres length,
                                     Terrain& terrain);
// The navmesh only sketches the floor, so the height of the one over the other keeps changing.
void follow_floor(MoveState& state, Micrometres above_plan);

}  // namespace sightline::inline behavior
