#include "senses/sight.hpp"

namespace sightline {

Cone::Cone(Micrometres sight_range, Nanodegrees fov)
    : range(sight_range),
      half_angle{fov.count / (2 * million)},
      edge_distance(static_cast<double>(first_beyond(range).count)) {
  const Rotation edge = rotation(to_nanodegrees(half_angle) + Nanodegrees{million / 2});
  edge_sine = static_cast<double>(edge.sine) / static_cast<double>(unit_one);
  edge_cosine = static_cast<double>(edge.cosine) / static_cast<double>(unit_one);
}

Sight::Sight(const SightPolicy& sight, TickRate rate, Surroundings& surroundings)
    : policy(&sight),
      cone(sight.range, sight.fov),
      lose_cone(sight.lose_range, sight.lose_fov),
      widens(cone != lose_cone),
      interval(sight.interval_ticks(rate)),
      filter(surroundings.filter_ignoring(sight.ignores)) {}

}  // namespace sightline
