#include "runtime/senses/posed_body.hpp"

#include <algorithm>
#include <cstdlib>

namespace sightline::inline senses {

Shape::Shape(const Body& body) : radius(body.radius) {
  // Trying each stance leaves room for the largest, and ends on the body's own.
  for (auto id = static_cast<StanceId>(body.stances.size() + 1); id-- > 0;) {
    take_stance(body, id);
    widest_lean = std::max(widest_lean, {std::abs(eye_forward.count) + std::abs(eye_right.count)});
    xz_extent = std::max(xz_extent, widest_lean);
    for (const BodyPoint& point : points) {
      xz_extent =
          std::max(xz_extent, {std::abs(point.forward.count) + std::abs(point.right.count)});
      extent = std::max(extent, xz_extent + Micrometres{std::abs(point.up.count)});
    }
  }
}

void Shape::take_stance(const Body& body, StanceId id) {
  stance = id;
  const BodyPoint eye = id == 0 ? BodyPoint{.up = body.eye} : body.stances[id - 1].eye_point();
  eye_forward = eye.forward;
  eye_height = eye.up;
  eye_right = eye.right;
  points = id == 0 ? body.points : body.stances[id - 1].points;
  if (points.empty()) points.push_back(eye);
  first_height = points[0].up;
  stance_name = body.stance_name(id);
}

void View::turn_to(const Pose& pose) {
  facing_ = pose.facing + pose.head;
  pitch_ = pose.pitch;
  const Rotation facing = rotation(to_nanodegrees(facing_));
  const Rotation pitch = rotation(to_nanodegrees(pitch_));
  exact_ = view_direction(facing, pitch);
  exact_level_ = view_direction(facing, {});
  const auto to_double = [](std::int64_t fixed) {
    return static_cast<double>(fixed) / static_cast<double>(unit_one);
  };
  approximate_ = {to_double(exact_.x), to_double(exact_.y), to_double(exact_.z)};
  level_ = {to_double(facing.cosine), to_double(facing.sine)};
  tilt_ = {to_double(pitch.cosine), to_double(pitch.sine)};
}

}  // namespace sightline::inline senses
