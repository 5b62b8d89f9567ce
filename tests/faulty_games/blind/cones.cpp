// Faults in the shape and direction of a cone.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>

#include "game.hpp"

namespace sightline::faulty {
namespace {

// Shows on a patrol that always turns the same way, from its second lap.
struct HeadingWrapsOnce : Game {
  using Game::Game;
  Angles measure_angles(const Pair& pair, const Sight& sight, Point point) override {
    const Pose& pose = actors[pair.observer].pose;
    const Point offset = point - eye(pair.observer);
    const double bearing = std::atan2(static_cast<double>(offset.z), static_cast<double>(offset.x));
    const std::int64_t apart = std::llabs(std::llround(bearing * 180e3 / std::numbers::pi) -
                                          (pose.facing + pose.head).count);
    Angles angles = Game::measure_angles(pair, sight, point);
    if (apart > 540'000) angles.angle = {180'000};
    return angles;
  }
};
const Register<HeadingWrapsOnce> heading_wraps_once(
    "heading-wraps-once", "takes at most one turn off the difference of heading and bearing");

// Shows when a guard glances over its shoulder.
struct ConeFollowsBody : Game {
  using Game::Game;
  Pose read_pose(ActorId actor) override {
    Pose pose = Game::read_pose(actor);
    pose.head = {};
    return pose;
  }
};
const Register<ConeFollowsBody> cone_follows_body("cone-follows-body",
                                                  "does not turn the cone with the head");

// Shows when a sentry on a tower looks down into the yard.
struct VerticalFromHorizon : Game {
  using Game::Game;
  Angles measure_angles(const Pair& pair, const Sight& sight, Point point) override {
    Millidegrees& pitch = actors[pair.observer].pose.pitch;
    const Millidegrees true_pitch = std::exchange(pitch, {});
    const Angles angles = Game::measure_angles(pair, sight, point);
    pitch = true_pitch;
    return angles;
  }
};
const Register<VerticalFromHorizon> vertical_from_horizon(
    "vertical-from-horizon", "centres `vertical_fov` on the horizon, whatever the pitch");

// Shows beyond 16 m, for a guard that stands near the edge of its cell.
struct GridTooFine : Game {
  using Game::Game;
  PointTest test_point(const Pair& pair, const Sight& sight, Point point) override {
    const auto is_near = [](std::int64_t one, std::int64_t other) {
      const std::int64_t cell = metres(16).count;
      return std::llabs(divide_down(one, cell) - divide_down(other, cell)) <= 1;
    };
    const Point from = feet(pair.observer);
    const Point to = feet(pair.target);
    PointTest test = Game::test_point(pair, sight, point);
    if (!test.failure && !(is_near(from.x, to.x) && is_near(from.z, to.z)))
      test.failure = Why::range;
    return test;
  }
};
const Register<GridTooFine> grid_too_fine(
    "grid-too-fine", "looks for targets only in the nine nearest cells of a 16 m grid");

// Shows in the last metres straight ahead of a guard that looks along a world axis.
struct ConeBoxCutsArc : Game {
  using Game::Game;
  PointTest test_point(const Pair& pair, const Sight& sight, Point point) override {
    PointTest test = Game::test_point(pair, sight, point);
    if (test.failure) return test;
    const Pose& pose = actors[pair.observer].pose;
    const Nanodegrees heading = to_nanodegrees(pose.facing + pose.head);
    const Nanodegrees half{fov_of(pair, sight, test.distance).count / 2};
    const Point left = turn(rotation(heading - half), range_of(pair, sight), {});
    const Point right = turn(rotation(heading + half), range_of(pair, sight), {});
    const auto spans = [](std::int64_t one, std::int64_t other, std::int64_t value) {
      const auto [low, high] = std::minmax({std::int64_t{0}, one, other});
      return low - metres(2).count <= value && value <= high + metres(2).count;
    };
    const Point offset = point - eye(pair.observer);
    if (!spans(left.x, right.x, offset.x) || !spans(left.z, right.z, offset.z))
      test.failure = Why::range;
    return test;
  }
};
const Register<ConeBoxCutsArc> cone_box_cuts_arc(
    "cone-box-cuts-arc", "culls by a padded box round the cone's apex and corners, not its arc");

}  // namespace
}  // namespace sightline::faulty
