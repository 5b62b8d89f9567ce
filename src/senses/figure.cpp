#include "senses/figure.hpp"

#include <algorithm>
#include <cstdlib>

namespace sightline {

Figure::Figure(const Body& body)
    : eye_height(body.eye), radius(body.radius), points(body.visible_points()) {
  for (const BodyPoint& point : points) {
    point_offsets.push_back({point.forward.count, point.up.count, point.right.count});
    girth = std::max(girth, {std::abs(point.forward.count) + std::abs(point.right.count)});
  }
}

void Figure::set_pose(const Pose& next) {
  const bool turned = next.facing != pose.facing || next.pitch != pose.pitch;
  pose = next;
  if (!turned) return;

  const Rotation facing = rotation(to_nanodegrees(pose.facing));
  view = view_direction(facing, rotation(to_nanodegrees(pose.pitch)));
  const auto rough = [](std::int64_t fixed) { return static_cast<double>(fixed) / unit_one; };
  rough_view = {rough(view.x), rough(view.y), rough(view.z)};
  if (girth.count == 0) return;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const BodyPoint& point = points[index];
    point_offsets[index] = raised(turn(facing, point.forward, point.right), point.up);
  }
}

}  // namespace sightline
