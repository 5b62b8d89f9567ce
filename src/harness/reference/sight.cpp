#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "harness/reference/reference.hpp"
#include "harness/reference/rounding.hpp"

namespace sightline::inline reference {
namespace {

template <class Place>
Billionths read_curve(const Curve<Place>& knots, Place x) {
  if (knots.empty()) return {billion};
  if (x <= knots.front().place) return knots.front().factor;
  for (std::size_t next = 1; next < knots.size(); ++next) {
    const auto& [x0, f0] = knots[next - 1];
    const auto& [x1, f1] = knots[next];
    if (x > x1) continue;
    return {rounded_ratio(Int128{f0.count} * (x1 - x).count + Int128{f1.count} * (x - x0).count,
                          (x1 - x0).count)};
  }
  return knots.back().factor;
}

const StanceRule& rule_for(const SightPolicy& policy, std::string_view stance) {
  static const StanceRule none;
  const auto rule = std::ranges::find(policy.by_stance, stance, &StanceRule::name);
  return rule == policy.by_stance.end() ? none : *rule;
}

}  // namespace

void Reference::look(Pair& pair) {
  for (std::uint32_t index = 0; index < pair.sights.size(); ++index) {
    Sight& sight = pair.sights[index];
    const bool saw = sight.sees();
    update_gate(pair, sight);
    if (sample_is_due(pair, sight)) sample(pair, sight);
    if (sight.sees() != saw) {
      report({now, pair.observer, pair.target,
              SightFlipped{index, sight.sees(), sight.test.failure.value_or(Why::still),
                           sight.test.distance, measure_angles(pair, sight, sight.test.point).angle,
                           spec(pair.observer).archetype.value_or(0)}});
    }
    if (!sight.sees()) continue;
    pair.sensed.seen = true;
    pair.sensed.gain = std::max(pair.sensed.gain, sight.gain);
    pair.sensed.offers.push_back(sight.evidence);
  }
}

void Reference::update_gate(const Pair& pair, Sight& sight) {
  const MicrometresPerSecond speed{actors[pair.target].speed.count * thousand};
  if (speed >= sight.policy->min_speed) sight.gate_open = true;
  if (speed < sight.policy->lose_speed) sight.gate_open = false;
}

// A disabled sight fails at once, which also ends its run of samples.
bool Reference::sample_is_due(const Pair& pair, const Sight& sight) {
  const std::uint64_t offset =
      scenario().stagger ? hash_of_name(spec(pair.observer).name) % (std::uint64_t{1} << 32) : 0;
  return (now.count + static_cast<std::int64_t>(offset)) %
                 std::max<std::int64_t>(1, ticks(sight.policy->interval).count) ==
             0 ||
         !is_awake(pair.observer);
}

void Reference::sample(const Pair& pair, Sight& sight) {
  std::optional<PointTest> first_passed;
  std::optional<PointTest> first_failed;
  std::int64_t passed = 0;
  Billionths clearest;
  for (const Point point : tested_points(pair, sight)) {
    const PointTest test = test_point(pair, sight, point);
    std::optional<PointTest>& first = test.failure ? first_failed : first_passed;
    if (!first) first = test;
    if (test.failure) continue;
    ++passed;
    clearest = std::max(clearest, test.clarity);
  }
  const bool sees = passed > 0 && (!first_failed || passed >= points_needed(pair, sight));
  sight.samples = sees ? sight.samples + 1 : 0;
  sight.test = (sees ? first_passed : first_failed).value_or(PointTest{});
  sight.evidence = {feet(pair.target), now, Sense::sight};
  sight.gain = sight.policy->gain;
  if (!sees || sight.gain == instant) return;
  for (const Billionths factor : gain_factors(pair, sight, sight.test)) {
    sight.gain =
        std::min(points(million),
                 Millipoints{rounded_ratio(Int128{sight.gain.count} * factor.count, billion)});
  }
  sight.gain = {(sight.gain.count * clearest.count + billion - 1) / billion};
}

std::vector<Point> Reference::tested_points(const Pair& pair, const Sight& sight) {
  const std::vector<Point>& all = actors[pair.target].points;
  const std::int64_t chosen = sight.policy->point;
  if (chosen == unstated) return all;
  return {chosen > std::ssize(all) ? all.back() : all.begin()[chosen - 1]};
}

std::int64_t Reference::points_needed(const Pair& pair, const Sight& sight) {
  const std::string_view stance = spec(pair.target).body.stance_name(actors[pair.target].stance);
  const std::int64_t by_stance = rule_for(*sight.policy, stance).min_points;
  return by_stance == unstated ? sight.policy->min_points : by_stance;
}

Reference::PointTest Reference::test_point(const Pair& pair, const Sight& sight, Point point) {
  const SightPolicy& policy = *sight.policy;
  PointTest test{.point = point, .distance = measure(Use::sight, eye(pair.observer), point)};
  test.failure = [&]() -> std::optional<Why> {
    if (!is_awake(pair.observer)) return Why::disabled;
    if (!may_sense(pair) || spec(pair.target).kind == ActorKind::sound) return Why::absent;
    if (std::ranges::count(policy.when, observer_of(pair.observer).alertness) == 0) {
      return Why::inactive;
    }
    if (!sight.gate_open) return Why::still;
    const Millimetres length = policy.range_from == RangeFrom::apex
                                   ? measure(Use::sight, apex(pair, sight), point)
                                   : test.distance;
    if (!is_within(Use::sight, length, range_of(pair, sight))) return Why::range;
    if (policy.min_range.count > 0 &&
        is_within(Use::sight, length, policy.min_range - Micrometres{1})) {
      return Why::too_near;
    }
    test.angles = measure_angles(pair, sight, point);
    if (!in_cone(test.angles.angle, fov_of(pair, sight, test.distance)) ||
        (policy.vertical_fov != round_cone &&
         !in_cone(test.angles.vertical, policy.vertical_fov))) {
      return Why::angle;
    }
    if (const auto failure = line_of_sight(pair, sight, point)) return failure;
    if (is_behind_a_body(pair, sight, point)) return Why::occluded;
    if (const auto failure = concealment(pair, sight, test)) return failure;
    if (std::ranges::count(gain_factors(pair, sight, test), Billionths{}) > 0) return Why::faint;
    return std::nullopt;
  }();
  return test;
}

bool Reference::is_widened(const Pair& pair, const Sight& sight) {
  return sight.policy->lose_while == LoseWhile::detected ? pair.state == State::detected
                                                         : sight.sees();
}

Micrometres Reference::range_of(const Pair& pair, const Sight& sight) {
  return is_widened(pair, sight) ? sight.policy->lose_range : sight.policy->range;
}

// Rounding down changes no verdict, since twice a measured angle is whole.
Nanodegrees Reference::fov_of(const Pair& pair, const Sight& sight, Millimetres length) {
  const SightPolicy& policy = *sight.policy;
  const Int128 fov = (is_widened(pair, sight) ? policy.lose_fov : policy.fov).count;
  return {static_cast<std::int64_t>(
      fov * read_curve(policy.fov_by_distance, to_micrometres(length)).count / billion)};
}

Point Reference::apex(const Pair& pair, const Sight& sight) {
  const PosedActor& observer = actors[pair.observer];
  const Direction& view = observer.view;
  const auto back = [&](std::int64_t part) {
    return rounded_ratio(Int128{-sight.policy->apex_behind.count} * part, unit_one);
  };
  return observer.eye + Point{back(view.x), back(view.y), back(view.z)};
}

Reference::Angles Reference::measure_angles(const Pair& pair, const Sight& sight, Point point) {
  const PosedActor& observer = actors[pair.observer];
  const Point offset = point - apex(pair, sight);
  if (sight.policy->vertical_fov == round_cone || offset == Point{}) {
    return {angle_between(observer.view, offset), {}};
  }
  const std::int64_t elevation = 90'000 - angle_between({0, unit_one, 0}, offset).count;
  const std::int64_t apart = std::abs(elevation - observer.pose.pitch.count) % 360'000;
  return {angle_between(observer.level_view, {offset.x, 0, offset.z}),
          {std::min(apart, 360'000 - apart)}};
}

bool Reference::in_cone(Millidegrees angle, Nanodegrees fov) {
  return to_nanodegrees(angle) * 2 <= fov;
}

std::optional<Why> Reference::line_of_sight(const Pair& pair, const Sight& sight, Point point) {
  const SightPolicy& policy = *sight.policy;
  if (policy.los == LineOfSight::navmesh) {
    const Navmesh& navmesh = *scenario().level.navmesh;
    const auto start = navmesh.locate(feet(pair.observer));
    const auto end = navmesh.locate(feet(pair.target));
    if (!start || !end) return Why::off_navmesh;
    NavScratch scratch;
    if (!navmesh.line_is_clear(*start, *end, scratch)) return Why::occluded;
  }
  if (policy.los == LineOfSight::collision &&
      blocked(Use::sight, eye(pair.observer), point, policy.ignores)) {
    return Why::occluded;
  }
  return std::nullopt;
}

std::array<Billionths, 5> Reference::gain_factors(const Pair& pair, const Sight& sight,
                                                  const PointTest& test) {
  const SightPolicy& policy = *sight.policy;
  const PosedActor& target = actors[pair.target];
  return {read_curve(policy.gain_by_distance, to_micrometres(test.distance)),
          read_curve(policy.gain_by_angle, to_nanodegrees(test.angles.angle)),
          policy.gain_by_light.empty() ? factor_one
                                       : read_curve(policy.gain_by_light, light_on(pair.target)),
          read_curve(policy.gain_by_speed, {target.speed.count * thousand}),
          rule_for(policy, spec(pair.target).body.stance_name(target.stance)).factor};
}

}  // namespace sightline::inline reference
