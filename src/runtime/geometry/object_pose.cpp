#include "runtime/geometry/object_pose.hpp"

namespace sightline::inline geometry {
namespace {

Point turned_level(Point offset, Rotation by) {
  return raised(turn(by, {offset.x}, {offset.z}), {offset.y});
}

}  // namespace

ObjectTransform::ObjectTransform(const ObjectPose& pose)
    : pose_(pose),
      rotation_(pose.turn.count == 0 ? Rotation{} : rotation(to_nanodegrees(pose.turn))) {}

Point ObjectTransform::to_world(Point at_rest) const {
  return pose_.hinge + pose_.offset + turned_level(at_rest - pose_.hinge, rotation_);
}

Point ObjectTransform::to_rest(Point in_world) const {
  return pose_.hinge +
         turned_level(in_world - pose_.offset - pose_.hinge, {rotation_.cosine, -rotation_.sine});
}

Aabb ObjectTransform::to_world(const Aabb& at_rest) const {
  const auto& [min, max] = at_rest;
  Aabb box{to_world(min), to_world(min)};
  for (const Point corner : {max, Point{min.x, min.y, max.z}, Point{max.x, min.y, min.z}})
    box.include(to_world(corner));
  const Point rounding = pose_.turn.count == 0 ? Point{} : Point{2, 0, 2};
  return {box.min - rounding, box.max + rounding};
}

}  // namespace sightline::inline geometry
