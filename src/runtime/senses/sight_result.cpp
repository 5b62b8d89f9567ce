#include "runtime/senses/sight_result.hpp"

#include <algorithm>
#include <cstdlib>

namespace sightline::inline senses {
namespace {

Millidegrees half_of(Nanodegrees fov, Billionths factor) {
  return {static_cast<std::int64_t>(Int128{fov.count} * factor.count /
                                    (Int128{2} * million * billion))};
}

Millidegrees level_angle(const View& view, Point offset) {
  const Direction ahead = view_direction(rotation(to_nanodegrees(view.facing())), {});
  return angle_between(ahead, {offset.x, 0, offset.z});
}

Millidegrees vertical_angle(const View& view, Point offset) {
  if (offset == Point{}) return {};
  constexpr std::int64_t circle = 360'000;
  const std::int64_t elevation = circle / 4 - angle_between({0, unit_one, 0}, offset).count;
  const std::int64_t turn = std::abs(elevation - view.pitch().count) % circle;
  return {std::min(turn, circle - turn)};
}

const StanceRule* stance_rule(const SightQuery& query) {
  for (const StanceRule& rule : query.sight.policy->by_stance) {
    if (rule.name == query.stance) return &rule;
  }
  return nullptr;
}

GainFactors factors_of(const SightQuery& query, const ConePosition& position) {
  const SightPolicy& sight = *query.sight.policy;
  const StanceRule* rule = stance_rule(query);
  return {factor_at(sight.gain_by_distance, to_micrometres(position.distance)),
          factor_at(sight.gain_by_angle, to_nanodegrees(position.angle)),
          factor_at(sight.gain_by_light, query.light),
          factor_at(sight.gain_by_speed, MicrometresPerSecond{query.speed.count * thousand}),
          rule != nullptr ? rule->factor : factor_one};
}

Millipoints scaled_gain(Millipoints gain, const GainFactors& factors) {
  if (gain == instant) return gain;
  for (const Billionths factor : factors.all()) {
    if (factor == factor_one) continue;
    const Int128 scaled = divide_nearest(Int128{gain.count} * factor.count, Int128{billion});
    gain = std::min(greatest_gain, {static_cast<std::int64_t>(scaled)});
  }
  return gain;
}

// What rules out every point, wherever it is.
std::optional<Why> general_failure(const SightQuery& query) {
  if (query.absent) return Why::absent;
  if (!holds_at(query.sight.policy->when, query.alertness)) return Why::inactive;
  if (!query.gate_open) return Why::still;
  return std::nullopt;
}

std::optional<Why> line_failure(const SightQuery& query, Point at, const SceneQuery& scene_query,
                                NavScratch& scratch) {
  const LineOfSight los = query.sight.policy->los;
  if (los == LineOfSight::none) return std::nullopt;
  if (los == LineOfSight::collision) {
    const bool blocked = scene_query.blocked(query.observer.eye(), at, query.sight.filter);
    return blocked ? std::optional(Why::occluded) : std::nullopt;
  }
  RayCache none;
  const SightVerdict line = test_line(query, at, scene_query, none, scratch);
  return line.sees ? std::nullopt : std::optional(line.why);
}

const Volume* find_concealer(const SightQuery& query, const PointResult& result,
                             const SceneQuery& scene_query) {
  const std::vector<std::string>& ignores = query.sight.policy->ignores;
  const auto counts = [&](const Volume& volume) {
    return to_micrometres(result.position.distance) > volume.reveal &&
           std::find(ignores.begin(), ignores.end(), volume.layer) == ignores.end();
  };
  for (const Volume& hiding : scene_query.volumes(VolumeKind::hiding)) {
    if (hiding.contains(result.at) && counts(hiding)) return &hiding;
  }
  for (const Volume& smoke : scene_query.volumes(VolumeKind::smoke)) {
    if (smoke.touches(query.observer.eye(), result.at) && counts(smoke)) return &smoke;
  }
  return nullptr;
}

}  // namespace

Point apex_of(const SightQuery& query) {
  const auto back = [&](std::int64_t part) {
    const Int128 scaled = Int128{-part} * query.sight.policy->apex_behind.count;
    return static_cast<std::int64_t>((scaled + unit_one / 2) >> unit_bits);
  };
  const Direction& view = query.view.exact();
  return query.observer.eye() + Point{back(view.x), back(view.y), back(view.z)};
}

Point range_origin(const SightQuery& query) {
  return query.sight.policy->range_from == RangeFrom::apex ? apex_of(query) : query.observer.eye();
}

Quota quota_of(const SightQuery& query) {
  const SightPolicy& sight = *query.sight.policy;
  const std::int64_t count = std::ssize(query.target.shape->points);
  const auto end = static_cast<std::uint32_t>(std::min(sight.point, count));
  if (sight.point != unstated) return {end - 1, end, 1};
  const StanceRule* rule = stance_rule(query);
  const bool replaced = rule != nullptr && rule->min_points != unstated;
  return {0, end, std::min(replaced ? rule->min_points : sight.min_points, count)};
}

Millidegrees measure_angle(const SightQuery& query, Point at) {
  const Point offset = at - apex_of(query);
  return query.sight.policy->vertical_fov == round_cone ? angle_between(query.view.exact(), offset)
                                                        : level_angle(query.view, offset);
}

ConePosition locate_in_cone(const SightQuery& query, Point at) {
  const SightPolicy& sight = *query.sight.policy;
  const bool is_round = sight.vertical_fov == round_cone;
  const Millimetres from_eye = distance(query.observer.eye(), at);
  ConePosition position{
      from_eye, sight.range_from == RangeFrom::eye ? from_eye : distance(apex_of(query), at),
      measure_angle(query, at),
      is_round ? Millidegrees{} : vertical_angle(query.view, at - apex_of(query)),
      query.widened ? sight.lose_range : sight.range};
  const Micrometres length = to_micrometres(position.range_distance);
  position.half_angle = half_of(query.widened ? sight.lose_fov : sight.fov,
                                factor_at(sight.fov_by_distance, to_micrometres(from_eye)));
  if (length > position.range) {
    position.failure = Why::range;
  } else if (length < sight.min_range) {
    position.failure = Why::too_near;
  } else if (position.angle > position.half_angle ||
             to_nanodegrees(position.vertical_angle) * 2 > sight.vertical_fov) {
    position.failure = Why::angle;
  }
  return position;
}

PointResult evaluate_point(const SightQuery& query, std::uint32_t point,
                           const SceneQuery& scene_query, NavScratch& scratch) {
  PointResult result{query.target.body_point(point)};
  result.position = locate_in_cone(query, result.at);
  result.factors = factors_of(query, result.position);
  result.gain = scaled_gain(query.sight.policy->gain, result.factors);

  result.failure = general_failure(query);
  if (!result.failure) result.failure = result.position.failure;
  if (!result.failure) result.failure = line_failure(query, result.at, scene_query, scratch);
  if (result.failure) return result;
  result.concealer = find_concealer(query, result, scene_query);
  const auto factors = result.factors.all();
  if (result.concealer != nullptr) {
    result.failure = result.concealer->kind == VolumeKind::hiding ? Why::hidden : Why::smoke;
  } else if (std::find(factors.begin(), factors.end(), Billionths{}) != factors.end()) {
    result.failure = Why::faint;
  }
  return result;
}

SightResult evaluate_sight(const SightQuery& query, const SceneQuery& scene_query,
                           NavScratch& scratch) {
  const Quota quota = quota_of(query);
  // Index 1 is for the points that pass, and 0 for those that fail.
  const std::array<std::int64_t, 2> enough{quota.end - quota.first - quota.needed + 1,
                                           quota.needed};
  std::array<std::int64_t, 2> tally{};
  std::array<SightResult, 2> firsts;
  for (std::uint32_t point = quota.first;; ++point) {
    const PointResult result = evaluate_point(query, point, scene_query, scratch);
    const std::size_t side = result.failure ? 0 : 1;
    if (tally[side]++ == 0) {
      firsts[side] = {{!result.failure, result.failure.value_or(Why::still), point}, result.gain};
    }
    if (tally[side] == enough[side]) return firsts[side];
  }
}

bool might_see(const SightQuery& query) {
  if (general_failure(query)) return false;
  for (std::size_t point = 0; point < query.target.shape->points.size(); ++point) {
    const Point offset = query.target.body_point(point) - query.observer.eye();
    if (test_cone(query.sight.bounds, query.view, offset).sees) return true;
  }
  return false;
}

}  // namespace sightline::inline senses
