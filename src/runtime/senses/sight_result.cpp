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

const StanceRule* stance_rule(const SightQuery& look) {
  for (const StanceRule& rule : look.sight.policy->by_stance) {
    if (rule.name == look.stance) return &rule;
  }
  return nullptr;
}

GainFactors factors_of(const SightQuery& look, const Placing& placing) {
  const SightPolicy& sight = *look.sight.policy;
  const StanceRule* rule = stance_rule(look);
  return {factor_at(sight.gain_by_distance, to_micrometres(placing.distance)),
          factor_at(sight.gain_by_angle, to_nanodegrees(placing.angle)),
          factor_at(sight.gain_by_light, look.light),
          factor_at(sight.gain_by_speed, MicrometresPerSecond{look.speed.count * thousand}),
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
std::optional<Why> general_failure(const SightQuery& look) {
  if (look.absent) return Why::absent;
  if (!holds_at(look.sight.policy->when, look.alertness)) return Why::inactive;
  if (!look.gate_open) return Why::still;
  return std::nullopt;
}

std::optional<Why> line_failure(const SightQuery& look, Point at, const SceneQuery& scene_query,
                                NavScratch& scratch) {
  const LineOfSight los = look.sight.policy->los;
  if (los == LineOfSight::none) return std::nullopt;
  if (los == LineOfSight::collision) {
    const bool blocked = scene_query.blocked(look.observer.eye(), at, look.sight.filter);
    return blocked ? std::optional(Why::occluded) : std::nullopt;
  }
  LineMemo none;
  const SightVerdict line = test_line(look, at, scene_query, none, scratch);
  return line.sees ? std::nullopt : std::optional(line.why);
}

const Volume* find_concealer(const SightQuery& look, const PointResult& exam,
                             const SceneQuery& scene_query) {
  const std::vector<std::string>& ignores = look.sight.policy->ignores;
  const auto counts = [&](const Volume& volume) {
    return to_micrometres(exam.placing.distance) > volume.reveal &&
           std::find(ignores.begin(), ignores.end(), volume.layer) == ignores.end();
  };
  for (const Volume& hiding : scene_query.volumes(VolumeKind::hiding)) {
    if (hiding.contains(exam.at) && counts(hiding)) return &hiding;
  }
  for (const Volume& smoke : scene_query.volumes(VolumeKind::smoke)) {
    if (smoke.touches(look.observer.eye(), exam.at) && counts(smoke)) return &smoke;
  }
  return nullptr;
}

}  // namespace

Point apex_of(const SightQuery& look) {
  const auto back = [&](std::int64_t part) {
    const Int128 scaled = Int128{-part} * look.sight.policy->apex_behind.count;
    return static_cast<std::int64_t>((scaled + unit_one / 2) >> unit_bits);
  };
  const Direction& view = look.view.exact();
  return look.observer.eye() + Point{back(view.x), back(view.y), back(view.z)};
}

Quota quota_of(const SightQuery& look) {
  const SightPolicy& sight = *look.sight.policy;
  const std::int64_t count = std::ssize(look.target.shape->points);
  const auto end = static_cast<std::uint32_t>(std::min(sight.point, count));
  if (sight.point != unstated) return {end - 1, end, 1};
  const StanceRule* rule = stance_rule(look);
  const bool replaced = rule != nullptr && rule->min_points != unstated;
  return {0, end, std::min(replaced ? rule->min_points : sight.min_points, count)};
}

Millidegrees measure_angle(const SightQuery& look, Point at) {
  const Point offset = at - apex_of(look);
  return look.sight.policy->vertical_fov == round_cone ? angle_between(look.view.exact(), offset)
                                                       : level_angle(look.view, offset);
}

Placing place_point(const SightQuery& look, Point at) {
  const SightPolicy& sight = *look.sight.policy;
  const bool is_round = sight.vertical_fov == round_cone;
  Placing placing{distance(look.observer.eye(), at), measure_angle(look, at),
                  is_round ? Millidegrees{} : vertical_angle(look.view, at - apex_of(look)),
                  look.widened ? sight.lose_range : sight.range};
  const Micrometres length = to_micrometres(placing.distance);
  placing.half_angle =
      half_of(look.widened ? sight.lose_fov : sight.fov, factor_at(sight.fov_by_distance, length));
  if (length > placing.range) {
    placing.failure = Why::range;
  } else if (length < sight.min_range) {
    placing.failure = Why::too_near;
  } else if (placing.angle > placing.half_angle ||
             to_nanodegrees(placing.vertical_angle) * 2 > sight.vertical_fov) {
    placing.failure = Why::angle;
  }
  return placing;
}

PointResult evaluate_point(const SightQuery& look, std::uint32_t point,
                           const SceneQuery& scene_query, NavScratch& scratch) {
  PointResult exam{look.target.body_point(point)};
  exam.placing = place_point(look, exam.at);
  exam.factors = factors_of(look, exam.placing);
  exam.gain = scaled_gain(look.sight.policy->gain, exam.factors);

  exam.failure = general_failure(look);
  if (!exam.failure) exam.failure = exam.placing.failure;
  if (!exam.failure) exam.failure = line_failure(look, exam.at, scene_query, scratch);
  if (exam.failure) return exam;
  exam.concealer = find_concealer(look, exam, scene_query);
  const auto factors = exam.factors.all();
  if (exam.concealer != nullptr) {
    exam.failure = exam.concealer->kind == VolumeKind::hiding ? Why::hidden : Why::smoke;
  } else if (std::find(factors.begin(), factors.end(), Billionths{}) != factors.end()) {
    exam.failure = Why::faint;
  }
  return exam;
}

SightResult evaluate_sight(const SightQuery& look, const SceneQuery& scene_query,
                           NavScratch& scratch) {
  const Quota quota = quota_of(look);
  // Index 1 is for the points that pass, and 0 for those that fail.
  const std::array<std::int64_t, 2> enough{quota.end - quota.first - quota.needed + 1,
                                           quota.needed};
  std::array<std::int64_t, 2> tally{};
  std::array<SightResult, 2> firsts;
  for (std::uint32_t point = quota.first;; ++point) {
    const PointResult exam = evaluate_point(look, point, scene_query, scratch);
    const std::size_t side = exam.failure ? 0 : 1;
    if (tally[side]++ == 0) {
      firsts[side] = {{!exam.failure, exam.failure.value_or(Why::still), point}, exam.gain};
    }
    if (tally[side] == enough[side]) return firsts[side];
  }
}

bool might_see(const SightQuery& look) {
  if (general_failure(look)) return false;
  for (std::size_t point = 0; point < look.target.shape->points.size(); ++point) {
    const Point offset = look.target.body_point(point) - look.observer.eye();
    if (test_cone(look.sight.bounds, look.view, offset).sees) return true;
  }
  return false;
}

}  // namespace sightline::inline senses
