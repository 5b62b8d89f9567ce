#include "runtime/senses/sight.hpp"

#include "runtime/policy/keys.hpp"

namespace sightline::inline senses {
namespace {

bool is_round_at_the_eye(const SightPolicy& sight) {
  return sight.vertical_fov == round_cone && sight.apex_behind.count == 0;
}

}  // namespace

Cone::Cone(Micrometres sight_range, Nanodegrees fov)
    : range(sight_range),
      half_angle{fov.count / (2 * million)},
      edge_distance(static_cast<double>(first_beyond(range).count)) {
  const Rotation edge = rotation(to_nanodegrees(half_angle) + Nanodegrees{million / 2});
  edge_sine = static_cast<double>(edge.sine) / static_cast<double>(unit_one);
  edge_cosine = static_cast<double>(edge.cosine) / static_cast<double>(unit_one);
}

Sight::Sight(const SightPolicy& sight, TickRate rate, SceneQuery& scene_query)
    : policy(&sight),
      cone(sight.range, sight.fov),
      lose_cone(sight.lose_range, sight.lose_fov),
      widens(cone != lose_cone),
      interval(sight.interval_ticks(rate)),
      filter(scene_query.filter_ignoring(sight.ignores)),
      is_graded(uses_feature(sight, "gain_factors") || uses_feature(sight, "stances")),
      is_simple(!uses_feature(sight)),
      bounds(sight.lose_reach(), is_round_at_the_eye(sight) ? sight.lose_fov : degrees(360)) {}

}  // namespace sightline::inline senses
