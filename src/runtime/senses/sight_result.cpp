#include "runtime/senses/sight_result.hpp"

#include <algorithm>
#include <array>

#include "runtime/core/speed_hints.hpp"

namespace sightline::inline senses {
namespace {

// What rules out every point, wherever it is.
std::optional<Why> general_failure(const SightQuery& query) {
  if (query.absent) return Why::absent;
  if (query.sight.follows_alertness && !holds_at(query.sight.policy->when, query.alertness)) {
    return Why::inactive;
  }
  if (!query.gate_open) return Why::still;
  return std::nullopt;
}

Concealment concealment_of(const SightQuery& query, Point at, const SceneQuery& scene_query) {
  if (!scene_query.volume_set().conceals()) {
    return {nullptr, static_cast<double>(most_line_slack.count)};
  }
  return scene_query.volume_set().concealment(query.observer.eye(), at,
                                              query.sight.policy->ignores);
}

// A failure stands for as long as the test that failed does, and a pass for as long as all do.
SightResult test_point(const SightQuery& query, Point at, const SceneQuery& scene_query,
                       NavScratch& scratch, LineCache& cache) {
  const SightVerdict shape = test_shape(query, at);
  if (!shape.sees) return {shape};
  const SightVerdict line = test_line(query, at, scene_query, scratch, cache);
  if (!line.sees) return {line};
  const auto [concealer, travel] = concealment_of(query, at, scene_query);
  if (concealer != nullptr) {
    return {{false, concealer->kind == VolumeKind::hiding ? Why::hidden : Why::smoke, 0, {travel}}};
  }
  const Slack slack = least(least(shape.slack, line.slack), {travel});
  if (!query.sight.is_graded) return {{true, Why::still, 0, slack}, query.sight.policy->gain};

  const GainFactors factors = gain_factors(query, at);
  const SightVerdict bright = test_faintness(query, at, factors);
  if (!bright.sees) return {bright};
  return {{true, Why::still, 0, least(slack, bright.slack)},
          scaled_gain(query.sight.policy->gain, factors)};
}

// Tests the points in order until enough have passed, or too many have failed.
SightResult test_points(const SightQuery& query, const Quota& quota, const SceneQuery& scene_query,
                        NavScratch& scratch, LineCache& cache) {
  // Index 1 is for the points that pass, and 0 for those that fail.
  const std::array<std::int64_t, 2> enough{quota.end - quota.first - quota.needed + 1,
                                           quota.needed};
  std::array<std::int64_t, 2> tally{};
  std::array<SightResult, 2> firsts;
  for (std::uint32_t point = quota.first;; ++point) {
    SightResult result =
        test_point(query, query.target.body_point(point), scene_query, scratch, cache);
    result.verdict.point = point;
    const std::size_t side = result.verdict.sees ? 1 : 0;
    Slack& slack = firsts[side].verdict.slack;
    if (tally[side]++ == 0) {
      firsts[side] = result;
      // Should an earlier point come to pass, the gain would be that one's.
      if (query.sight.is_graded) slack = least(slack, firsts[0].verdict.slack);
    }
    slack = least(slack, result.verdict.slack);
    if (tally[side] == enough[side]) return firsts[side];
  }
}

}  // namespace

Quota quota_of(const SightQuery& query) {
  const SightPolicy& sight = *query.sight.policy;
  const std::int64_t count = std::ssize(query.target.shape->points);
  const auto end = static_cast<std::uint32_t>(std::min(sight.point, count));
  if (count == 1 || sight.point != unstated) return {end - 1, end, 1};
  const StanceRule* rule = query.stance_rule();
  const bool replaced = rule != nullptr && rule->min_points != unstated;
  return {0, end, std::min(replaced ? rule->min_points : sight.min_points, count)};
}

// Flattened, so that a verdict stays in registers from the shape to the end.
SIGHTLINE_FLATTEN SightResult evaluate_sight(const SightQuery& query, const SceneQuery& scene_query,
                                             NavScratch& scratch, LineCache& cache) {
  const Quota quota = quota_of(query);
  if (const auto failure = general_failure(query)) return {{false, *failure, quota.first}};
  if (quota.end - quota.first > 1) return test_points(query, quota, scene_query, scratch, cache);
  SightResult result =
      test_point(query, query.target.body_point(quota.first), scene_query, scratch, cache);
  result.verdict.point = quota.first;
  return result;
}

SightResult evaluate_sight(const SightQuery& query, const SceneQuery& scene_query,
                           NavScratch& scratch) {
  LineCache empty;
  return evaluate_sight(query, scene_query, scratch, empty);
}

PointResult evaluate_point(const SightQuery& query, std::uint32_t point,
                           const SceneQuery& scene_query, NavScratch& scratch) {
  PointResult result{query.target.body_point(point)};
  result.position = locate_in_cone(query, result.at);
  result.factors = gain_factors(query, result.at);
  result.gain = scaled_gain(query.sight.policy->gain, result.factors);
  result.failure = general_failure(query);
  if (result.failure) return result;
  LineCache empty;
  const SightVerdict verdict = test_point(query, result.at, scene_query, scratch, empty).verdict;
  if (!verdict.sees) result.failure = verdict.why;
  if (result.failure == Why::hidden || result.failure == Why::smoke) {
    result.concealer = concealment_of(query, result.at, scene_query).by;
  }
  return result;
}

SightVerdict test_line(const SightQuery& query, Point at, const SceneQuery& scene_query,
                       NavScratch& scratch, LineCache& cache) {
  const LineOfSight los = query.sight.policy->los;
  if (los == LineOfSight::none) return {true};
  if (los == LineOfSight::collision) {
    const LineVerdict line = scene_query.probe(query.observer.eye(), at, query.sight.filter, cache);
    return {!line.blocked, Why::occluded, 0, {line.slack}};
  }
  const auto& from = *query.observer.on_navmesh;
  const auto& to = *query.target.on_navmesh;
  const bool located = from && to;
  return {located && scene_query.level().navmesh->line_is_clear(*from, *to, scratch),
          located ? Why::occluded : Why::off_navmesh,
          0,
          {.travel = 0}};
}

}  // namespace sightline::inline senses
