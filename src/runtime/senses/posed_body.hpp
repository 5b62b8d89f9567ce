// An actor's body and view on one tick.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/core/point.hpp"
#include "runtime/core/trigonometry.hpp"
#include "runtime/navigation/navmesh.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline senses {

struct Shape {
  explicit Shape(const Body& body = {});

  // Allocates nothing, for the body that it was made from, which must outlive the stance.
  void take_stance(const Body& body, StanceId id);

  Micrometres eye_height;
  Micrometres first_height;  // Of the first point, to spare most samples a look at the list.
  // Neither the eye nor a body point lies further than this from the feet in the XZ plane, in any
  // stance.
  Micrometres xz_extent;
  std::vector<BodyPoint> points;
  Micrometres radius;
  Micrometres extent;  // The same in space.
  std::string_view stance_name;
  StanceId stance = 0;
  Micrometres eye_forward;
  Micrometres eye_right;
  Micrometres widest_lean;  // As `xz_extent`, of the eye alone.
};

// An actor on one tick.
struct PosedBody {
  const Shape* shape;
  const Pose* pose;
  const std::optional<NavLocation>* on_navmesh;  // Null unless some sense needs it.

  Point feet() const { return pose->feet; }
  Point eye() const {
    if (shape->xz_extent.count == 0) return raised(feet(), shape->eye_height);
    return place({shape->eye_forward, shape->eye_height, shape->eye_right});
  }
  Point body_point(std::size_t index) const {
    if (index == 0 && shape->xz_extent.count == 0) return raised(feet(), shape->first_height);
    return place(shape->points[index]);
  }
  Point place(const BodyPoint& point) const {
    const Point above_feet = raised(feet(), point.up);
    if (point.forward.count == 0 && point.right.count == 0) return above_feet;
    return above_feet + turn(rotation(to_nanodegrees(pose->facing)), point.forward, point.right);
  }
};

// The direction in which an observer looks.
class View {
 public:
  // Costs nothing unless the pose has turned.
  void follow(const Pose& pose) {
    has_turned_ = pose.facing + pose.head != facing_ || pose.pitch != pitch_;
    if (has_turned_) turn_to(pose);
  }
  // Since the pose before. It decides only how a slack is shared out.
  bool has_turned() const { return has_turned_; }

  Millidegrees facing() const { return facing_; }  // With the head's turn.
  Millidegrees pitch() const { return pitch_; }
  const Direction& exact() const { return exact_; }
  const std::array<double, 3>& approximate() const { return approximate_; }
  // The cosine and the sine of each.
  const std::array<double, 2>& level() const { return level_; }
  const std::array<double, 2>& tilt() const { return tilt_; }
  const Direction& exact_level() const { return exact_level_; }

 private:
  void turn_to(const Pose& pose);

  Millidegrees facing_;
  Millidegrees pitch_;
  bool has_turned_ = false;
  std::array<double, 3> approximate_{1, 0, 0};
  std::array<double, 2> level_{1, 0};
  std::array<double, 2> tilt_{1, 0};
  Direction exact_;
  Direction exact_level_;
};

}  // namespace sightline::inline senses
