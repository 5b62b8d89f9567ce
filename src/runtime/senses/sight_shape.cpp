#include "runtime/senses/sight_shape.hpp"

#include <algorithm>
#include <cstdlib>

namespace sightline::inline senses {
namespace {

Millidegrees half_of(Nanodegrees fov, Billionths factor) {
  // Rounding down twice is rounding down once, and this way nothing outgrows 64 bits.
  const std::int64_t scaled =
      fov.count / billion * factor.count + fov.count % billion * factor.count / billion;
  return {scaled / (2 * million)};
}

Millidegrees vertical_angle(const View& view, Point offset) {
  if (offset == Point{}) return {};
  constexpr std::int64_t circle = 360'000;
  const std::int64_t elevation = circle / 4 - angle_between({0, unit_one, 0}, offset).count;
  const std::int64_t turn = std::abs(elevation - view.pitch().count) % circle;
  return {std::min(turn, circle - turn)};
}

}  // namespace

Point apex_of(const SightQuery& query) {
  if (query.sight.policy->apex_behind.count == 0) return query.observer.eye();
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

Millidegrees measure_angle(const SightQuery& query, Point at) {
  const Point offset = at - apex_of(query);
  return query.sight.policy->vertical_fov == round_cone
             ? angle_between(query.view.exact(), offset)
             : angle_between(query.view.exact_level(), {offset.x, 0, offset.z});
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

}  // namespace sightline::inline senses
