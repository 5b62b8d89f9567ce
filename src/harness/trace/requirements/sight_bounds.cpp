#include "harness/trace/requirements/sight_bounds.hpp"

#include <array>
#include <cstdlib>

namespace sightline::inline trace {
namespace {

using FiveFactors = std::array<Billionths, 5>;

Millipoints with_factors(Millipoints gain, const FiveFactors& factors) {
  if (gain == instant) return gain;
  for (const Billionths factor : factors) {
    const Int128 product = divide_nearest(Int128{gain.count} * factor.count, Int128{billion});
    gain = std::min(greatest_gain, {static_cast<std::int64_t>(product)});
  }
  return gain;
}

// The curve's highest point between two places. Of equal ones, the nearest to `from`.
template <class Place>
Knot<Place> summit(const Curve<Place>& curve, Place from, Place to) {
  Knot<Place> best{from, factor_at(curve, from)};
  for (const Knot<Place>& knot : curve) {
    const Place place = std::clamp(knot.place, std::min(from, to), std::max(from, to));
    const Billionths factor = factor_at(curve, place);
    if (factor > best.factor) best = {place, factor};
  }
  return best;
}

template <class Item>
Billionths lowest_factor(const std::vector<Item>& items) {
  const auto lowest = std::min_element(
      items.begin(), items.end(), [](const Item& a, const Item& b) { return a.factor < b.factor; });
  return lowest == items.end() ? factor_one : lowest->factor;
}

template <class Place>
bool are_alike(const Curve<Place>& one, const Curve<Place>& other) {
  return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                    [](auto a, auto b) { return a.place == b.place && a.factor == b.factor; });
}

template <class Item>
bool lists_all(const std::vector<Item>& items, const std::vector<Item>& wanted) {
  return std::all_of(wanted.begin(), wanted.end(),
                     [&](const Item& item) { return lists(items, item); });
}

// With the sight's own `min_points` filled in.
StanceRule rule_for(const SightPolicy& sight, const std::string& stance) {
  StanceRule found;
  for (const StanceRule& rule : sight.by_stance) {
    if (rule.name == stance) found = rule;
  }
  if (found.min_points == unstated) found.min_points = sight.min_points;
  return found;
}

bool asks_no_more_of_a_body(const SightPolicy& wide, const SightPolicy& narrow) {
  const auto asks_no_more = [&](const StanceRule& named) {
    const StanceRule own = rule_for(wide, named.name);
    const StanceRule other = rule_for(narrow, named.name);
    if (other.factor.count == 0) return true;
    if (own.factor.count == 0) return false;
    if (wide.point != unstated) return wide.point == narrow.point;
    return own.min_points <= (narrow.point == unstated ? other.min_points : 1);
  };
  return asks_no_more({}) &&
         std::all_of(wide.by_stance.begin(), wide.by_stance.end(), asks_no_more) &&
         std::all_of(narrow.by_stance.begin(), narrow.by_stance.end(), asks_no_more);
}

bool measure_angles_alike(const SightPolicy& one, const SightPolicy& other) {
  return one.apex_behind == other.apex_behind &&
         (one.vertical_fov == round_cone) == (other.vertical_fov == round_cone);
}

bool fades_no_sooner(const SightPolicy& wide, const SightPolicy& narrow) {
  const auto lasts = [](const auto& curve, const auto& other) {
    return lowest_factor(curve).count > 0 || are_alike(curve, other);
  };
  return lasts(wide.gain_by_distance, narrow.gain_by_distance) &&
         lasts(wide.gain_by_light, narrow.gain_by_light) &&
         lasts(wide.gain_by_speed, narrow.gain_by_speed) &&
         lasts(wide.gain_by_angle,
               measure_angles_alike(wide, narrow) ? narrow.gain_by_angle : Curve<Nanodegrees>{});
}

bool is_no_narrower(const SightPolicy& wide, const SightPolicy& narrow, bool widen_together) {
  const bool is_even = wide.fov_by_distance.empty();
  if (is_even && wide.fov == degrees(360) && wide.vertical_fov >= degrees(360)) return true;
  return measure_angles_alike(wide, narrow) && wide.vertical_fov >= narrow.vertical_fov &&
         (is_even || are_alike(wide.fov_by_distance, narrow.fov_by_distance)) &&
         wide.fov >= narrow.fov && (widen_together ? wide.lose_fov : wide.fov) >= narrow.lose_fov;
}

// Smoke and hiding places stop a sight whatever its `los`, so `ignores` always counts.
bool blocks_no_more(const SightPolicy& wide, const SightPolicy& narrow) {
  return (wide.los == LineOfSight::none || wide.los == narrow.los) &&
         lists_all(wide.ignores, narrow.ignores) && lists_all(narrow.blocked_by, wide.blocked_by);
}

bool covers_the_ranges(const SightPolicy& wide, const SightPolicy& narrow, bool widen_together) {
  // Distances from two origins differ by no more than the way between them, and their roundings.
  const std::int64_t apart = std::abs((wide.range_offset() - narrow.range_offset()).count);
  const Micrometres margin{apart == 0 ? 0 : apart + 2 * thousand};
  return wide.range >= narrow.range + margin &&
         (wide.min_range.count == 0 || wide.min_range + margin <= narrow.min_range) &&
         (widen_together ? wide.lose_range : wide.range) >= narrow.lose_range + margin;
}

// Whether a sample of `wide` sees whatever a sample of `narrow` on the same tick sees.
bool encloses(const SightPolicy& wide, const SightPolicy& narrow, bool widen_together) {
  return covers_the_ranges(wide, narrow, widen_together) &&
         is_no_narrower(wide, narrow, widen_together) && asks_no_more_of_a_body(wide, narrow) &&
         wide.min_speed <= narrow.min_speed && wide.lose_speed <= narrow.lose_speed &&
         lists_all(wide.when, narrow.when) && fades_no_sooner(wide, narrow) &&
         blocks_no_more(wide, narrow);
}

}  // namespace

Peak peak_of(const SightPolicy& sight, std::optional<Micrometres> beyond) {
  const Micrometres nearest = first_measured(
      std::max(sight.least_distance(), beyond ? *beyond + Micrometres{1} : Micrometres{}));
  const auto distance =
      summit(sight.gain_by_distance, nearest, std::max(nearest, sight.lose_reach()));
  const auto angle = summit(sight.gain_by_angle, {}, {sight.lose_fov.count / 2});
  const auto light = summit(sight.gain_by_light, factor_one, {});
  const auto speed = summit(sight.gain_by_speed, sight.lose_speed, {metres(1000).count});
  // A stance that is not listed has the factor 1.
  StanceRule stance{unlisted_stance(sight)};
  for (const StanceRule& rule : sight.by_stance) {
    if (rule.factor > stance.factor) stance = rule;
  }
  const FiveFactors factors{distance.factor, angle.factor, light.factor, speed.factor,
                            stance.factor};
  const bool sees = nearest <= sight.reach() && !sight.when.empty() &&
                    std::count(factors.begin(), factors.end(), Billionths{}) == 0;
  return {distance.place,
          angle.place,
          light.place,
          speed.place,
          stance.name,
          with_factors(sight.gain, factors),
          sees};
}

Millipoints least_gain(const SightPolicy& sight) {
  return with_factors(sight.gain,
                      {lowest_factor(sight.gain_by_distance), lowest_factor(sight.gain_by_angle),
                       lowest_factor(sight.gain_by_light), lowest_factor(sight.gain_by_speed),
                       std::min(factor_one, lowest_factor(sight.by_stance))});
}

std::string unlisted_stance(const SightPolicy& sight) {
  std::string stance(standing_stance);
  while (!rule_for(sight, stance).name.empty()) stance += '_';
  return stance;
}

bool has_factors(const SightPolicy& sight) {
  return !sight.gain_by_distance.empty() || !sight.gain_by_angle.empty() ||
         !sight.gain_by_light.empty() || !sight.gain_by_speed.empty() || !sight.by_stance.empty();
}

bool sees_every_sample_of(const SightPolicy& wide, const SightPolicy& narrow, TickRate rate) {
  const std::int64_t interval = narrow.interval_ticks(rate).count;
  const std::int64_t quicker = wide.interval_ticks(rate).count;
  const bool widen_together = wide.lose_while == narrow.lose_while &&
                              (wide.lose_while == LoseWhile::detected || quicker == interval);
  return interval % quicker == 0 && encloses(wide, narrow, widen_together);
}

bool widens_on_detection(const SightPolicy& sight) {
  return sight.lose_while == LoseWhile::seen || lists(sight.when, State::detected);
}

bool takes_over_from(SightPolicy next, SightPolicy sight, TickRate rate) {
  const auto keep_cone = [](SightPolicy& one, bool wider) {
    one.range = one.lose_range = wider ? one.lose_range : one.range;
    one.fov = one.lose_fov = wider ? one.lose_fov : one.fov;
  };
  keep_cone(next, next.lose_while == LoseWhile::detected);
  keep_cone(sight, widens_on_detection(sight));
  sight.when = {State::detected};
  return sees_every_sample_of(next, sight, rate);
}

}  // namespace sightline::inline trace
