// An actor's body and view on one tick.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "runtime/core/point.hpp"
#include "runtime/core/trigonometry.hpp"
#include "runtime/navigation/navmesh.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline senses {

struct Shape {
  explicit Shape(const Body& body = {});

  // Allocates nothing, for the body that it was made from.
  void take_stance(const Body& body, StanceId id);

  std::vector<BodyPoint> points;
  Micrometres eye_height;
  Micrometres radius;
  Micrometres xz_extent;  // No body point lies further than this from the feet in the XZ plane, in
                          // any stance.
  StanceId stance = 0;
};

// An actor on one tick.
struct PosedBody {
  const Shape* shape;
  const Pose* pose;
  const std::optional<NavLocation>* on_navmesh;  // Null unless some sense needs it.

  Point feet() const { return pose->feet; }
  Point eye() const { return raised(feet(), shape->eye_height); }
  Point body_point(std::size_t index) const {
    const BodyPoint& point = shape->points[index];
    const Point above_feet = raised(feet(), point.up);
    if (shape->xz_extent.count == 0) return above_feet;
    return above_feet + turn(rotation(to_nanodegrees(pose->facing)), point.forward, point.right);
  }
};

// The direction in which an observer looks.
class View {
 public:
  // Costs nothing unless the pose has turned.
  void follow(const Pose& pose) {
    if (pose.facing + pose.head != facing_ || pose.pitch != pitch_) turn_to(pose);
  }

  Millidegrees facing() const { return facing_; }  // With the head's turn.
  Millidegrees pitch() const { return pitch_; }
  const Direction& exact() const { return exact_; }
  const std::array<double, 3>& approximate() const { return approximate_; }

 private:
  void turn_to(const Pose& pose);

  Millidegrees facing_;
  Millidegrees pitch_;
  Direction exact_;
  std::array<double, 3> approximate_{1, 0, 0};
};

}  // namespace sightline::inline senses
