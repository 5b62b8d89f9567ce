#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/point.hpp"
#include "core/trigonometry.hpp"
#include "navigation/navmesh.hpp"
#include "policy/policy.hpp"

namespace sightline {

// An actor as the senses meet it on one tick.
struct Figure {
  explicit Figure(const Body& body);

  void set_pose(const Pose& next);
  Point eye() const { return raised(pose.feet, eye_height); }
  Point body_point(std::size_t index) const { return pose.feet + point_offsets[index]; }

  Pose pose;
  std::vector<Point> point_offsets;  // From the feet, turned by the facing.
  Micrometres eye_height;
  std::array<double, 3> rough_view{1, 0, 0};  // The view direction, for filters.
  Direction view;
  Micrometres radius;
  Micrometres girth;  // No body point lies further than this from the feet in plan.
  std::vector<BodyPoint> points;
  std::optional<NavLocation> on_navmesh;  // Kept only where some sense needs it.
};

}  // namespace sightline
