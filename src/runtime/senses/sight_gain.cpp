#include "runtime/senses/sight_gain.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/senses/sight_shape.hpp"

namespace sightline::inline senses {
namespace {

// How much a measurement may change and stay on its side of each edge.
template <class Measure>
Measure room_among(const std::vector<Measure>& edges, Measure measure) {
  Measure room{INT32_MAX};
  for (const Measure edge : edges) {
    room = std::min(room, measure <= edge ? edge - measure : measure - edge - Measure{1});
  }
  return room;
}

}  // namespace

GainFactors gain_factors(const SightQuery& query, Point at) {
  const SightPolicy& sight = *query.sight.policy;
  GainFactors factors;
  if (!sight.gain_by_distance.empty()) {
    factors.distance =
        factor_at(sight.gain_by_distance, to_micrometres(distance(query.observer.eye(), at)));
  }
  if (!sight.gain_by_angle.empty()) {
    factors.angle = factor_at(sight.gain_by_angle, to_nanodegrees(measure_angle(query, at)));
  }
  factors.light = factor_at(sight.gain_by_light, query.light);
  factors.speed =
      factor_at(sight.gain_by_speed, MicrometresPerSecond{query.speed.count * thousand});
  if (const StanceRule* rule = query.stance_rule()) factors.stance = rule->factor;
  return factors;
}

Millipoints scaled_gain(Millipoints gain, const GainFactors& factors) {
  if (gain == instant) return gain;
  for (const Billionths factor : factors.all()) {
    if (factor == factor_one) continue;
    gain = std::min(greatest_gain, {scale_nearest(gain.count, factor.count, billion)});
  }
  return gain;
}

Millipoints dimmed_gain(Millipoints gain, Billionths clarity) {
  return gain == instant ? gain : Millipoints{divide_up(gain.count * clarity.count, billion)};
}

SightVerdict test_faintness(const SightQuery& query, Point at, const GainFactors& factors) {
  if (std::min({factors.light, factors.speed, factors.stance}).count == 0)
    return {false, Why::faint};
  Slack slack;
  if (!query.sight.faint_distances.empty()) {
    const Millimetres room =
        room_among(query.sight.faint_distances, distance(query.observer.eye(), at));
    slack.travel = static_cast<double>(to_micrometres(room).count) / 2;
  }
  if (!query.sight.faint_angles.empty()) {
    const Millidegrees room = room_among(query.sight.faint_angles, measure_angle(query, at));
    slack = least(slack, slack_of_angle(query, at, room));
  }
  return {std::min(factors.distance, factors.angle).count > 0, Why::faint, 0, slack};
}

}  // namespace sightline::inline senses
