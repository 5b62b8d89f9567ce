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

const Bystander* blocker_of(const SightQuery& query, Point at) {
  const Point eye = query.observer.eye();
  for (const Bystander& bystander : query.bystanders) {
    if (bystander.actor != query.target_id && bystander.blocks(eye, at)) return &bystander;
  }
  return nullptr;
}

// A failure stands for as long as the test that failed does, and a pass for as long as all do. The
// gain is as in clear air.
SightResult test_point(const SightQuery& query, Point at, const SceneQuery& scene_query,
                       NavScratch& scratch, LineCache& cache) {
  const SightVerdict shape = test_shape(query, at);
  if (!shape.sees) return {shape};
  SightVerdict line = test_line(query, at, scene_query, scratch, cache);
  if (!line.sees) return {line};
  if (query.sight.minds_bodies) {
    line.slack.travel = Slack::none;
    if (blocker_of(query, at) != nullptr) return {{false, Why::occluded, 0, line.slack}};
  }
  const auto [concealer, travel, clarity] = concealment_of(query, at, scene_query);
  if (concealer != nullptr) {
    return {{false, concealer->kind == VolumeKind::hiding ? Why::hidden : Why::smoke, 0, {travel}}};
  }
  const Slack slack =
      least(least(shape.slack, line.slack), {clarity == factor_one ? travel : Slack::none});
  if (!query.sight.is_graded) {
    return {{true, Why::still, 0, slack}, query.sight.policy->gain, clarity};
  }

  const GainFactors factors = gain_factors(query, at);
  const SightVerdict bright = test_faintness(query, at, factors);
  if (!bright.sees) return {bright};
  return {{true, Why::still, 0, least(slack, bright.slack)},
          scaled_gain(query.sight.policy->gain, factors),
          clarity};
}

SightResult dimmed(SightResult result) {
  if (result.clarity != factor_one) result.gain = dimmed_gain(result.gain, result.clarity);
  return result;
}

// Tests the points in order until enough have passed, or too many have failed. In thin smoke it
// goes on, to find the clearest.
SightResult test_points(const SightQuery& query, const Quota& quota, const SceneQuery& scene_query,
                        NavScratch& scratch, LineCache& cache) {
  // Index 1 is for the points that pass, and 0 for those that fail.
  const std::array<std::int64_t, 2> enough{quota.end - quota.first - quota.needed + 1,
                                           quota.needed};
  std::array<std::int64_t, 2> tally{};
  std::array<SightResult, 2> firsts;
  for (std::uint32_t point = quota.first; point < quota.end; ++point) {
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
    if (tally[0] == enough[0]) return firsts[0];
    if (side == 1) firsts[1].clarity = std::max(firsts[1].clarity, result.clarity);
    if (tally[1] >= enough[1] && firsts[1].clarity == factor_one) break;
  }
  return dimmed(firsts[1]);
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
  return dimmed(result);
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
  const SightResult tested = test_point(query, result.at, scene_query, scratch, empty);
  if (!tested.verdict.sees) result.failure = tested.verdict.why;
  result.clarity = tested.clarity;
  result.gain = dimmed_gain(result.gain, result.clarity);
  if (result.failure == Why::occluded &&
      test_line(query, result.at, scene_query, scratch, empty).sees) {
    const Bystander& bystander = *blocker_of(query, result.at);
    result.blocker = bystander.actor;
    result.blocked_at = *bystander.blocks(query.observer.eye(), result.at);
  }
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
