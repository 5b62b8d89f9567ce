#include "runtime/senses/sight.hpp"

#include <algorithm>
#include <cmath>

namespace sightline::inline senses {
namespace {

// The last measurement before each change between a factor of 0 and any other. Between two knots a
// curve only rises or only falls, so there is at most one.
template <class Measure, class Place>
std::vector<Measure> faint_edges(const Curve<Place>& curve, std::int64_t per_step) {
  const auto is_faint = [&](std::int64_t measure) {
    return factor_at(curve, Place{measure * per_step}).count == 0;
  };
  std::vector<Measure> edges;
  std::int64_t low = 0;
  for (const Knot<Place>& knot : curve) {
    const std::int64_t before = knot.place.count / per_step;
    for (const std::int64_t next : {before, before + 1}) {
      if (next <= low) continue;
      if (is_faint(low) != is_faint(next)) {
        for (std::int64_t high = next; high - low > 1;) {
          const std::int64_t middle = (low + high) / 2;
          (is_faint(middle) == is_faint(low) ? low : high) = middle;
        }
        edges.push_back({low});
      }
      low = next;
    }
  }
  return edges;
}

double steepest_slope(const Curve<Micrometres>& curve) {
  double steepest = 0;
  for (std::size_t next = 1; next < curve.size(); ++next) {
    const auto rise = static_cast<double>((curve[next].factor - curve[next - 1].factor).count);
    const auto run = static_cast<double>((curve[next].place - curve[next - 1].place).count);
    steepest = std::max(steepest, std::abs(rise) / billion / run);
  }
  return steepest;
}

}  // namespace

AngleEdge::AngleEdge(Nanodegrees whole_angle) : exists(whole_angle < degrees(360)) {
  if (!exists) return;
  const Millidegrees half{whole_angle.count / (2 * million)};
  const Rotation edge = rotation(to_nanodegrees(half) + Nanodegrees{million / 2});
  sine = static_cast<double>(edge.sine) / static_cast<double>(unit_one);
  cosine = static_cast<double>(edge.cosine) / static_cast<double>(unit_one);
}

Cone::Cone(Micrometres sight_range, Nanodegrees fov)
    : range(sight_range), far_edge(static_cast<double>(first_beyond(range).count)), side(fov) {}

Sight::Sight(const SightPolicy& sight, TickRate rate, SceneQuery& scene_query)
    : policy(&sight),
      cone(sight.range, sight.fov),
      lose_cone(sight.lose_range, sight.lose_fov),
      top(sight.vertical_fov),
      near_edge(sight.min_range.count == 0
                    ? -Slack::endless
                    : static_cast<double>(first_beyond(sight.min_range - Micrometres{1}).count)),
      reach(sight.lose_reach()),
      interval(sight.interval_ticks(rate)),
      filter(scene_query.filter_ignoring(sight.ignores)),
      widens(cone != lose_cone),
      is_graded(!sight.gain_by_distance.empty() || !sight.gain_by_angle.empty() ||
                !sight.gain_by_light.empty() || !sight.gain_by_speed.empty() ||
                !sight.by_stance.empty()),
      follows_alertness(!holds_always(sight.when)),
      minds_bodies(!sight.blocked_by.empty()),
      faint_distances(faint_edges<Millimetres>(sight.gain_by_distance, thousand)),
      faint_angles(faint_edges<Millidegrees>(sight.gain_by_angle, million)) {
  constexpr double radians_per_nanodegree = 1.746e-11;  // Rounded up.
  steepest_side = steepest_slope(sight.fov_by_distance) * radians_per_nanodegree *
                  static_cast<double>(sight.lose_fov.count) / 2;
}

}  // namespace sightline::inline senses
