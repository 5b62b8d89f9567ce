#include "senses/figure.hpp"

#include <algorithm>
#include <cstdlib>

namespace sightline {

Shape::Shape(const Body& body)
    : points(body.visible_points()), eye_height(body.eye), radius(body.radius) {
  for (const BodyPoint& point : points) {
    girth = std::max(girth, {std::abs(point.forward.count) + std::abs(point.right.count)});
  }
}

void View::turn_to(const Pose& pose) {
  facing_ = pose.facing;
  pitch_ = pose.pitch;
  exact_ = view_direction(rotation(to_nanodegrees(facing_)), rotation(to_nanodegrees(pitch_)));
  const auto to_double = [](std::int64_t fixed) {
    return static_cast<double>(fixed) / static_cast<double>(unit_one);
  };
  rough_ = {to_double(exact_.x), to_double(exact_.y), to_double(exact_.z)};
}

}  // namespace sightline
