// Where an object of a level is, compared with where its mesh has it, which is called its rest.
#pragma once

#include "runtime/core/aabb.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline geometry {

// It is turned about the vertical line through the hinge, and then shifted.
struct ObjectPose {
  Point hinge;
  Point offset;
  Millidegrees turn;  // To the right.

  bool is_rest() const { return offset == Point{} && turn.count % 360'000 == 0; }

  friend bool operator==(const ObjectPose&, const ObjectPose&) = default;
};

// Each way rounds to the micrometre, unless the turn is of whole right angles.
class ObjectTransform {
 public:
  explicit ObjectTransform(const ObjectPose& pose = {});

  const ObjectPose& pose() const { return pose_; }

  Point to_world(Point at_rest) const;
  Point to_rest(Point in_world) const;
  // Holds every point that to_rest takes into the box.
  Aabb to_world(const Aabb& at_rest) const;

 private:
  ObjectPose pose_;
  Rotation rotation_;
};

}  // namespace sightline::inline geometry
