// The float side of sight_shape.hpp.
//
// Each surface is fixed in the observer's view. Seen from there, a point moves no more than the eye
// and the point travel, plus the view's turn times the point's distance. So a verdict stands while
// those three share less than the point's distance to the surface.
#include <algorithm>
#include <cmath>

#include "runtime/senses/sight_shape.hpp"

namespace sightline::inline senses {
namespace {

// From the apex to a point, in micrometres. Doubles hold an offset exactly and its length to 1e-15
// of itself; the apex is rounded by under a micrometre.
struct ApexOffset {
  double x, y, z;
  double from_eye;
  double length;
  double lever;       // The most that a turn of one radian moves the point in the view.
  double turn_share;  // Of a clearance. A view that turns will probably go on turning.

  ApexOffset(const SightQuery& query, Point at) : turn_share(query.view.has_turned() ? 0.7 : 0.06) {
    const Point offset = at - query.observer.eye();
    x = static_cast<double>(offset.x);
    y = static_cast<double>(offset.y);
    z = static_cast<double>(offset.z);
    from_eye = length = std::sqrt(x * x + y * y + z * z);
    const auto behind = static_cast<double>(query.sight.policy->apex_behind.count);
    if (behind > 0) {
      x += behind * query.view.approximate()[0];
      y += behind * query.view.approximate()[1];
      z += behind * query.view.approximate()[2];
      length = std::sqrt(x * x + y * y + z * z);
    }
    lever = length + behind + 1;
  }

  // The distance from a cone's side is worst near the axis, where a root of a difference leaves it
  // good to 5e-8 of the length.
  double tolerance() const { return 4 + length * 2e-7; }
  double level_length() const { return std::sqrt(x * x + z * z); }
  Slack share(double clearance) const {
    return {clearance * (1 - turn_share) / 2, clearance * turn_share / lever};
  }
};

// How far inside the edge lies a point that is so far along the axis and so far off it. Past a
// right angle from the edge, its tip is nearest.
double depth_in(const AngleEdge& edge, double along, double across, double length) {
  const double depth = along * edge.sine - across * edge.cosine;
  return along * edge.cosine + across * edge.sine < 0 ? std::copysign(length, depth) : depth;
}

double angle_depth(const SightQuery& query, const AngleEdge& side, const ApexOffset& offset) {
  const auto& [x, y, z, from_eye, length, lever, turn_share] = offset;
  if (query.sight.policy->vertical_fov == round_cone) {
    if (!side.exists) return Slack::endless;
    const auto& view = query.view.approximate();
    const double along = x * view[0] + y * view[1] + z * view[2];
    return depth_in(side, along, std::sqrt(std::max(0.0, length * length - along * along)), length);
  }
  const double level = offset.level_length();
  const auto in_plane = [](const AngleEdge& edge, const auto& axis, double a, double b,
                           double size) {
    if (!edge.exists) return Slack::endless;
    return depth_in(edge, a * axis[0] + b * axis[1], std::abs(b * axis[0] - a * axis[1]), size);
  };
  return std::min(in_plane(side, query.view.level(), x, z, level),
                  in_plane(query.sight.top, query.view.tilt(), level, y, length));
}

// `slope` is how fast the limit itself turns as the distance changes.
Slack slack_of_room(const SightQuery& query, const ApexOffset& offset, Millidegrees room,
                    double slope) {
  constexpr double radians_per_millidegree = 1.745e-5;  // Rounded down.
  constexpr double arcsine_bound = 1.571;               // asin(x) is at most this times x.
  const bool is_round = query.sight.policy->vertical_fov == round_cone;
  const double arm = (is_round ? offset.length : offset.level_length()) - offset.tolerance();
  // Two millidegrees and a millimetre cover the roundings of the measurements.
  const double spare = static_cast<double>(room.count - 2) * radians_per_millidegree - slope * 1e3;
  if (arm <= 0 || spare <= 0) return {0, 0};
  const double clearance = std::min(arm / 2, spare / (arcsine_bound / arm + slope));
  return offset.share(std::max(0.0, clearance - offset.tolerance()));
}

// For a point that is in the shape as it would be without `fov_by_distance`.
SightVerdict test_narrowed(const SightQuery& query, Point at, const ApexOffset& offset,
                           Slack in_widest) {
  const ConePosition position = locate_in_cone(query, at);
  const Millidegrees room{std::abs((position.half_angle - position.angle).count)};
  const Slack slack = slack_of_room(query, offset, room, query.sight.steepest_side);
  return {!position.failure, Why::angle, 0, position.failure ? slack : least(slack, in_widest)};
}

}  // namespace

SightVerdict test_shape(const SightQuery& query, Point at) {
  const SightPolicy& policy = *query.sight.policy;
  const Cone& cone = query.widened ? query.sight.lose_cone : query.sight.cone;
  const ApexOffset offset(query, at);
  const bool is_from_apex = policy.range_from == RangeFrom::apex;
  const double length = is_from_apex ? offset.length : offset.from_eye;
  const double in_range = std::min(cone.far_edge - length, length - query.sight.near_edge);
  const double in_angle = angle_depth(query, cone.side, offset);
  const double range_clearance = std::abs(in_range) - offset.tolerance();
  const double angle_clearance = std::abs(in_angle) - offset.tolerance();
  if (range_clearance <= 0 || (in_range > 0 && angle_clearance <= 0)) {
    const std::optional<Why> failure = locate_in_cone(query, at).failure;
    return {!failure, failure.value_or(Why::angle), 0, {0, 0}};
  }

  // No turn changes a distance from the eye.
  const Slack range_slack =
      is_from_apex ? offset.share(range_clearance) : Slack{.travel = range_clearance / 2};
  const Slack angle_slack = offset.share(angle_clearance);
  if (in_range < 0) {
    const bool angle_lasts_longer = in_angle < 0 && angle_slack.travel > range_slack.travel;
    return {false, length > cone.far_edge ? Why::range : Why::too_near, 0,
            angle_lasts_longer ? angle_slack : range_slack};
  }
  if (in_angle < 0) return {false, Why::angle, 0, angle_slack};
  const Slack slack = least(range_slack, angle_slack);
  if (!policy.fov_by_distance.empty()) return test_narrowed(query, at, offset, slack);
  return {true, Why::angle, 0, slack};
}

Slack slack_of_angle(const SightQuery& query, Point at, Millidegrees room) {
  return slack_of_room(query, ApexOffset(query, at), room, 0);
}

}  // namespace sightline::inline senses
