// Walking and turning, a tick at a time.
#pragma once

#include <optional>
#include <vector>

#include "runtime/behavior/body/terrain.hpp"

namespace sightline::inline behavior {

struct MovementSettings {
  MicrometresPerSecond speed{metres(3).count};
  Nanodegrees turn_rate = degrees(360);  // In a second.
  Micrometres replan{million / 2};
  bool collides = false;
};

void visit_keys(Is<MovementSettings> auto& movement, auto&& visit) {
  visit(Key{"speed", "Walking speed, in the XZ plane.", body_reach}, movement.speed);
  visit(Key{"turn_rate", "Degrees turned in a second.", {0, degrees(360'000).count}},
        movement.turn_rate);
  visit(Key{"replan", "A goal that has moved by more than this gets a new route.", body_reach},
        movement.replan);
  visit(Key{"collides", "Whether collision, such as a shut door, stops its steps."},
        movement.collides);
}

// Any values within the model's bounds are safe to walk on with.
struct MoveState {
  std::optional<Point> goal;        // What the route was planned for.
  bool unreachable = false;         // That plan failed.
  std::vector<Point> route;         // The points still to pass, the next one last.
  Point left_at;                    // The feet after the last step: if they are elsewhere, replan.
  Millidegrees heading;             // Towards the next point.
  std::optional<Micrometres> lift;  // How far the navmesh floats above the feet.

  friend bool operator==(const MoveState&, const MoveState&) = default;
};

enum class WalkStatus : std::uint8_t { walking, arrived, blocked };

struct WalkOrder {
  Point goal;
  MicrometresPerSecond speed;
  Micrometres stop_within;       // Of the route's end, along the route.
  std::optional<Point> look_at;  // Else it looks where it goes.
};

// Moves `pose` one tick along the shortest path to the goal, and plans that when it must. `arrived`
// comes on the tick of the last step. `blocked`: an end is off the navmesh, no path joins them,
// or collision stops the step.
WalkStatus walk(const MovementSettings& settings, MoveState& state, Pose& pose,
                const WalkOrder& order, Terrain& terrain, TickRate rate);

// Turns for one tick, the shorter way, and says whether it now faces so.
bool turn_to(const MovementSettings& settings, Pose& pose, Millidegrees facing, TickRate rate);
bool turn_towards(const MovementSettings& settings, Pose& pose, Point point, TickRate rate);

// Moves the feet by a level offset without a route, sliding along the navmesh's walls. Says whether
// they got at least half as far.
bool steer(MoveState& state, Pose& pose, Point offset, Terrain& terrain);

// Where the feet are on the navmesh, which the terrain must have.
std::optional<NavLocation> locate_feet(MoveState& state, Point feet, const Terrain& terrain);

constexpr Micrometres stride(MicrometresPerSecond speed, TickRate rate) {
  return {divide_nearest(speed.count, rate.per_second)};
}

}  // namespace sightline::inline behavior
