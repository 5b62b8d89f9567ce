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
  // Unstated is true. It differs from a stated one in a snapshot's fingerprint.
  std::optional<bool> collides;
  std::optional<Micrometres> step_height;

  bool is_solid() const { return collides.value_or(true); }
  // A bake's defaults join floors that lie up to a metre apart.
  Micrometres highest_step(bool on_navmesh) const {
    return step_height.value_or(on_navmesh ? metres(1) : Micrometres{million / 2});
  }
};

void visit_keys(Is<MovementSettings> auto& movement, auto&& visit) {
  visit(Key{"speed", "Walking speed, in the XZ plane.", body_reach}, movement.speed);
  visit(Key{"turn_rate", "Degrees turned in a second.", {0, degrees(360'000).count}},
        movement.turn_rate);
  visit(Key{"replan", "A goal that has moved by more than this gets a new route.", body_reach},
        movement.replan);
  visit(Key{"collides", "Unless this is false, walls, floors and other NPCs bound its steps."},
        movement.collides);
  visit(Key{"step_height",
            "It steps up and down what is lower; by default 0.5 m, or 1 m on a navmesh.",
            {million / 100, metres(100).count}},
        movement.step_height);
}

// An off-mesh link that is being crossed, up to and including the tick of landing.
struct LinkTransit {
  Point landing;
  Micrometres stride;

  friend bool operator==(const LinkTransit&, const LinkTransit&) = default;
};

// Any values within the model's bounds are safe to walk on with.
struct MoveState {
  std::optional<Point> goal;        // What the route was planned for.
  bool unreachable = false;         // That plan failed.
  std::vector<Point> route;         // The points still to pass, the next one last.
  Point left_at;                    // The feet after the last step: if they are elsewhere, replan.
  Millidegrees heading;             // Towards the next point.
  std::optional<Micrometres> lift;  // How far the navmesh floats above the feet.
  std::vector<std::uint32_t>
      landings;  // The places in `route` that a link leads to, the next last.
  std::optional<LinkTransit> on_link;
  std::uint64_t walls_stamp = 0;         // The terrain's, when the route was last checked.
  std::optional<std::uint32_t> shut_by;  // The door that makes the goal unreachable, if one does.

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
// or the level stops the step; the terrain's `setback` then says which.
WalkStatus walk(const MovementSettings& settings, MoveState& state, Pose& pose,
                const WalkOrder& order, Terrain& terrain, TickRate rate);

// Call first in each turn. A crossing goes on whatever is decided meanwhile, and until it ends
// `walk` and `steer` move nothing.
void cross_link(MoveState& state, Point& feet, Terrain& terrain);

// Turns for one tick, the shorter way, and says whether it now faces so.
bool turn_to(const MovementSettings& settings, Pose& pose, Millidegrees facing, TickRate rate);
bool turn_towards(const MovementSettings& settings, Pose& pose, Point point, TickRate rate);
void tilt_to(const MovementSettings& settings, Pose& pose, Millidegrees pitch, TickRate rate);

// Moves the feet by a level offset without a route, sliding along the navmesh's walls. Says whether
// they got at least half as far, or only wait for a neighbour. With a goal, an obstacle is a
// setback.
bool steer(MoveState& state, Pose& pose, Point offset, Terrain& terrain,
           std::optional<Point> goal = {});

// Where the feet are on the navmesh, which the terrain must have.
std::optional<NavLocation> locate_feet(MoveState& state, Point feet, const Terrain& terrain);

constexpr Micrometres stride(MicrometresPerSecond speed, TickRate rate) {
  return {divide_nearest(speed.count, rate.per_second)};
}

}  // namespace sightline::inline behavior
