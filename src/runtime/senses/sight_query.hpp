// One sample of one simple sight. It is all inline, because a crowd takes millions.
#pragma once

#include <algorithm>
#include <cmath>

#include "runtime/senses/sight.hpp"

namespace sightline::inline senses {

struct SightQuery {
  const Sight& sight;
  const View& view;
  PosedBody observer;
  PosedBody target;
  bool widened = false;  // The lose range and angle apply.
  bool gate_open = true;
  // Only evaluate_sight reads the rest.
  bool absent = false;
  State alertness = State::unknown;
  Billionths light = factor_one;
  MillimetresPerSecond speed;  // 0 unless the sight's gain depends on it.
  std::string_view stance = standing_stance;
};

// What one sample of a pair leaves for the next about its line over collision.
struct RayCache {
  ProbeHint hint;
  // The line to the body's only point is clear while its ends each travel less than this. Near a
  // cone's edge samples are frequent, and would each cast the ray again.
  double clear_travel = 0;
};

// The offset runs from the eye to a body point.
inline SightVerdict test_cone(const Cone& cone, const View& view, Point offset) {
  const auto x = static_cast<double>(offset.x);
  const auto y = static_cast<double>(offset.y);
  const auto z = static_cast<double>(offset.z);
  const double squared = x * x + y * y + z * z;
  const double length = std::sqrt(squared);
  // Doubles hold an offset exactly and its length to 1e-15 of itself. Their distance from the
  // cone's side is worst near the axis, where a root of a difference leaves it good to 5e-8 of the
  // length. Within this tolerance of an edge, the integers decide.
  const double tolerance = 1 + length * 2e-7;

  // Both ends may move straight towards the edge.
  const double range_travel = (std::abs(cone.edge_distance - length) - tolerance) / 2;
  const bool in_range =
      range_travel > 0 ? length < cone.edge_distance : within({}, offset, cone.range);
  if (cone.is_all_round()) return {in_range, Why::range, 0, {.travel = range_travel}};

  const double along =
      x * view.approximate()[0] + y * view.approximate()[1] + z * view.approximate()[2];
  const double across = std::sqrt(std::max(0.0, squared - along * along));
  // The length times the sine of the angle to the side: never more than the distance to it.
  const double depth = along * cone.edge_sine - across * cone.edge_cosine;
  // The eye, the point and the turning of the view share the clearance.
  const double clearance = std::abs(depth) - tolerance;
  const Slack angle_slack{clearance * 0.375, clearance * 0.25 / (length + 1)};
  if (!in_range) {
    const bool angle_lasts_longer = depth < 0 && angle_slack.travel > range_travel;
    return {false, Why::range, 0, angle_lasts_longer ? angle_slack : Slack{.travel = range_travel}};
  }
  const bool inside =
      clearance > 0 ? depth > 0 : angle_between(view.exact(), offset) <= cone.half_angle;
  return {inside, Why::angle, 0,
          inside ? least({.travel = range_travel}, angle_slack) : angle_slack};
}

inline SightVerdict test_line(const SightQuery& query, Point at, const SceneQuery& scene_query,
                              RayCache& cache, NavScratch& scratch) {
  if (query.sight.policy->los == LineOfSight::collision) {
    if (cache.clear_travel > 0) return {true, Why::occluded, 0, {.travel = cache.clear_travel}};
    const LineProbe probe =
        scene_query.probe(query.observer.eye(), at, query.sight.filter, cache.hint);
    const auto travel = static_cast<double>(probe.slack.count);
    if (!probe.blocked && query.target.shape->points.size() == 1) cache.clear_travel = travel;
    return {!probe.blocked, Why::occluded, 0, {.travel = travel}};
  }
  const auto& from = *query.observer.on_navmesh;
  const auto& to = *query.target.on_navmesh;
  const bool located = from && to;
  return {located && scene_query.level().navmesh->line_is_clear(*from, *to, scratch),
          located ? Why::occluded : Why::off_navmesh,
          0,
          {.travel = 0}};
}

inline SightVerdict test_body_point(const SightQuery& query, std::uint32_t point,
                                    const SceneQuery& scene_query, RayCache& cache,
                                    NavScratch& scratch) {
  if (!query.gate_open) return {false, Why::still};
  const Point at = query.target.body_point(point);
  const Cone& cone = query.widened ? query.sight.lose_cone : query.sight.cone;
  const SightVerdict in_cone = test_cone(cone, query.view, at - query.observer.eye());
  if (!in_cone.sees || query.sight.policy->los == LineOfSight::none) return in_cone;
  const SightVerdict line = test_line(query, at, scene_query, cache, scratch);
  return {line.sees, line.why, 0, line.sees ? least(line.slack, in_cone.slack) : line.slack};
}

// Tests the points in order until enough have passed, or too many have failed.
inline SightVerdict sample_sight(const SightQuery& query, const SceneQuery& scene_query,
                                 RayCache& cache, NavScratch& scratch) {
  const auto count = std::ssize(query.target.shape->points);
  const std::int64_t needed = std::min(query.sight.policy->min_points, count);
  // Index 1 is for the points that pass, and 0 for those that fail.
  std::array<std::int64_t, 2> tally{};
  std::array<SightVerdict, 2> firsts;
  for (std::uint32_t point = 0;; ++point) {
    const SightVerdict verdict = test_body_point(query, point, scene_query, cache, scratch);
    if (count == 1) return verdict;
    const std::size_t side = verdict.sees ? 1 : 0;
    if (tally[side]++ == 0) firsts[side] = {verdict.sees, verdict.why, point};
    firsts[side].slack = least(firsts[side].slack, verdict.slack);
    if (tally[1] == needed || tally[0] > count - needed) return firsts[side];
  }
}

}  // namespace sightline::inline senses
