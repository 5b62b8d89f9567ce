#include "senses/sight.hpp"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

constexpr Millidegrees all_round{180'000};

// Doubles hold an offset exactly and its length to 1e-15 of itself. Their distance from the cone's
// side is worst near the axis, where a root of a difference leaves it good to 5e-8 of the length.
// Within this doubt of an edge, the integers decide.
double doubt(double length) {
  return 1 + length * 2e-7;
}

// Both ends may move straight towards the edge.
Slack slack_of_range(double clearance) {
  return {.travel = clearance / 2};
}

// The eye, the point and the turning of the view share the clearance.
Slack slack_of_angle(double clearance, double length) {
  return {clearance * 0.375, clearance * 0.25 / (length + 1)};
}

Slack least(Slack a, Slack b) {
  return {std::min(a.travel, b.travel), std::min(a.turn, b.turn)};
}

SightVerdict fails(Why why, Slack slack) {
  return {.sees = false, .why = why, .slack = slack};
}

SightVerdict test_navmesh_line(const Look& look, const Navmesh& navmesh, NavScratch& scratch) {
  constexpr Slack while_still{.travel = 0};
  const auto& from = *look.observer.on_navmesh;
  const auto& to = *look.target.on_navmesh;
  if (!from || !to) return fails(Why::off_navmesh, while_still);
  return {navmesh.line_is_clear(*from, *to, scratch), Why::occluded, 0, while_still};
}

}  // namespace

Cone::Cone(Micrometres range, Nanodegrees fov)
    : range_(range),
      half_angle_{fov.count / (2 * million)},
      edge_distance_(static_cast<double>(first_beyond(range).count)) {
  const Rotation edge = rotation(to_nanodegrees(half_angle_) + Nanodegrees{million / 2});
  edge_sine_ = static_cast<double>(edge.sine) / unit_one;
  edge_cosine_ = static_cast<double>(edge.cosine) / unit_one;
}

SightVerdict Cone::test(const View& view, Point offset) const {
  const auto x = static_cast<double>(offset.x);
  const auto y = static_cast<double>(offset.y);
  const auto z = static_cast<double>(offset.z);
  const double squared = x * x + y * y + z * z;
  const double length = std::sqrt(squared);

  const double range_clearance = std::abs(edge_distance_ - length) - doubt(length);
  const Slack range_slack = slack_of_range(range_clearance);
  const bool in_range = range_clearance > 0 ? length < edge_distance_ : within({}, offset, range_);
  if (half_angle_ == all_round) return {in_range, Why::range, 0, range_slack};

  const double along = x * view.rough()[0] + y * view.rough()[1] + z * view.rough()[2];
  const double across = std::sqrt(std::max(0.0, squared - along * along));
  // The length times the sine of the angle to the side: never more than the distance to it.
  const double depth = along * edge_sine_ - across * edge_cosine_;
  const Slack angle_slack = slack_of_angle(std::abs(depth) - doubt(length), length);
  if (!in_range) {
    const bool angle_lasts_longer = depth < 0 && angle_slack.travel > range_slack.travel;
    return fails(Why::range, angle_lasts_longer ? angle_slack : range_slack);
  }
  const bool inside =
      angle_slack.travel > 0 ? depth > 0 : angle_between(view.exact(), offset) <= half_angle_;
  if (!inside) return fails(Why::angle, angle_slack);
  return {.sees = true, .slack = least(range_slack, angle_slack)};
}

Sight::Sight(const SightPolicy& sight, TickRate rate, Surroundings& surroundings)
    : policy(&sight),
      cone(sight.range, sight.fov),
      lose_cone(sight.lose_range, sight.lose_fov),
      widens(cone != lose_cone),
      interval(sight.interval_ticks(rate)),
      filter(surroundings.filter_ignoring(sight.ignores)) {}

SightVerdict test_body_point(const Look& look, std::uint32_t point,
                             const Surroundings& surroundings, ProbeHint& hint,
                             NavScratch& scratch) {
  if (!look.gate_open) return fails(Why::still, {});
  const Point at = look.target.body_point(point);
  const Cone& cone = look.widened ? look.sight.lose_cone : look.sight.cone;
  const SightVerdict in_cone = cone.test(look.view, at - look.observer.eye());
  if (!in_cone.sees || look.sight.policy->los == LineOfSight::none) return in_cone;

  SightVerdict line;
  if (look.sight.policy->los == LineOfSight::navmesh) {
    line = test_navmesh_line(look, *surroundings.level().navmesh, scratch);
  } else {
    const LineProbe probe = surroundings.probe(look.observer.eye(), at, look.sight.filter, hint);
    line = {!probe.blocked, Why::occluded, 0, {.travel = static_cast<double>(probe.slack.count)}};
  }
  if (line.sees) line.slack = least(line.slack, in_cone.slack);
  return line;
}

SightVerdict sample_sight(const Look& look, const Surroundings& surroundings, ProbeHint& hint,
                          NavScratch& scratch) {
  const auto count = std::ssize(look.target.shape->points);
  if (count == 1) return test_body_point(look, 0, surroundings, hint, scratch);

  // Index 1 tallies the points that pass, index 0 those that fail.
  const std::int64_t needed = std::min(look.sight.policy->min_points, count);
  std::array<std::int64_t, 2> until_decided{count - needed + 1, needed};
  std::array<std::optional<SightVerdict>, 2> firsts;
  for (std::uint32_t point = 0;; ++point) {
    SightVerdict verdict = test_body_point(look, point, surroundings, hint, scratch);
    verdict.point = point;
    const std::size_t side = verdict.sees ? 1 : 0;
    if (!firsts[side]) firsts[side] = verdict;
    firsts[side]->slack = least(firsts[side]->slack, verdict.slack);
    if (--until_decided[side] == 0) return *firsts[side];
  }
}

}  // namespace sightline
