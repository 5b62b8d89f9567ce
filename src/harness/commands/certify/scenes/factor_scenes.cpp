// What multiplies a sight's gain or switches it off: curves, stances and the observer's alertness.
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "harness/commands/certify/generator/cone.hpp"
#include "harness/commands/certify/scenes/scene_families.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_certify {
namespace {

// One target, and all that its gain depends on.
struct Probe {
  std::string name;
  Spot spot;
  Billionths light;
  std::string stance;
  std::optional<MicrometresPerSecond> speed;  // Absent: whatever the sight needs.
};

using MakeProbes = std::function<std::vector<Probe>(const Probe& usual)>;

// A target that must move comes in along the line to the eye, and is at its spot on the sample.
void add_probe(const ScenarioGenerator& generator, SceneBuilder& scene, const Placement& view,
               const Probe& probe, Ticks sample) {
  const ActorId target = generator.add_target(scene, probe.name);
  // Probes stand in a row, and must not hide each other.
  if (!view.sight->blocked_by.empty()) scene.spec(target).body.radius = {};
  scene.set_light(target, probe.light);
  scene.set_stance(target, probe.stance);
  const MicrometresPerSecond speed =
      probe.speed.value_or(first_measured(speed_to_be_seen(*view.sight)));
  // A jump from afar is a great speed, which is as good as any unless the speed has a curve.
  if (view.sight->gain_by_speed.empty()) {
    scene.jump(target, sample, probe.spot);
    return;
  }
  const Micrometres stride{divide_nearest(speed.count, generator.rate().per_second)};
  scene.jump(target, sample - one_tick, {probe.spot.distance + stride, probe.spot.bearing});
  scene.jump(target, sample, probe.spot);
}

// The probes, on one sample, from each place where other sights may be out of the way.
std::vector<SceneBuilder> probe_scenes(const ScenarioGenerator& generator, const Placement& view,
                                       const std::string& topic, const std::string& what,
                                       State alertness, const MakeProbes& make) {
  const SightPolicy& sight = *view.sight;
  std::vector<Placement> views{view};
  for (const auto& blinds : generator.blinds_for(sight)) {
    for (const auto& [far, wide] : {std::pair(50, 0), {95, 0}, {50, 95}, {95, 95}, {5, 0}}) {
      const Micrometres distance = part_way(sight, sight.range, far);
      views.push_back(
          {&sight, distance, {side_of(sight, sight.fov, distance).count * wide / 100}, blinds});
    }
  }
  const Ticks sample = std::max(generator.start(view, alertness), generator.interval(view));
  std::vector<SceneBuilder> candidates;
  for (const Placement& from : views) {
    SceneBuilder& scene = candidates.emplace_back(generator.new_scene(
        sight_topic(view, topic), fmt::format("Sight {}, and {}", sight.name, what),
        {&sight, from.distance, {}, from.blinds}));
    scene.alertness = alertness;
    scene.last_tick = sample + generator.interval(view) - one_tick;
    const Probe usual{
        "target", {from.distance, from.bearing}, scene.target_light, scene.target_stance};
    for (const Probe& probe : make(usual)) add_probe(generator, scene, view, probe, sample);
  }
  return candidates;
}

// `set` moves a probe to a place on the curve, which is counted in 10^-decimals of its unit.
template <class Place>
void add_curve(ScenarioGenerator& generator, const Placement& view, const char* key,
               const Curve<Place>& curve, const std::set<std::int64_t>& places, int decimals,
               const std::function<void(Probe&, std::int64_t)>& set) {
  if (curve.empty()) return;
  const auto make = [&](const Probe& usual) {
    std::vector<Probe> probes;
    for (const std::int64_t place : places) {
      Probe& probe = probes.emplace_back(usual);
      probe.name = "at_" + decimal_text(place, decimals);
      set(probe, place);
    }
    return probes;
  };
  generator.keep_each_new(
      probe_scenes(generator, view, key, fmt::format("targets on and between the knots of {}", key),
                   generator.alertness_for(*view.sight), make),
      {sight_key(view, key), sight_key(view, "gain")});
}

void add_curves(ScenarioGenerator& generator, const Placement& view) {
  const SightPolicy& sight = *view.sight;
  add_curve(generator, view, "gain_by_distance", sight.gain_by_distance,
            places_along(sight.gain_by_distance,
                         range_along(sight, first_measured(sight.min_range)).count,
                         {range_along(sight, sight.range).count}, thousand),
            6, [&](Probe& probe, std::int64_t place) {
              // As far towards the cone's side as it was.
              const std::int64_t side = side_of(sight, sight.fov, probe.spot.distance).count;
              const std::int64_t new_side = side_of(sight, sight.fov, {place}).count;
              probe.spot = {{place}, {side == 0 ? 0 : probe.spot.bearing.count * new_side / side}};
            });
  add_curve(generator, view, "gain_by_angle", sight.gain_by_angle,
            places_along(sight.gain_by_angle, 0, {sight.fov.count / 2}, million), 9,
            [&](Probe& probe, std::int64_t place) {
              SightPolicy even = sight;
              even.fov_by_distance.clear();
              probe.spot.bearing = side_of(even, {2 * place}, probe.spot.distance);
            });
  add_curve(generator, view, "gain_by_light", sight.gain_by_light,
            places_along(sight.gain_by_light, 0, {billion}, million), 9,
            [](Probe& probe, std::int64_t place) { probe.light = {place}; });
  if (sight.gain_by_speed.empty()) return;
  const MicrometresPerSecond fastest = std::max(sight.min_speed, sight.gain_by_speed.back().place);
  add_curve(generator, view, "gain_by_speed", sight.gain_by_speed,
            places_along(sight.gain_by_speed, first_measured(sight.min_speed).count,
                         {fastest.count + million}, thousand),
            6, [](Probe& probe, std::int64_t place) { probe.speed = {place}; });
}

void add_stances(ScenarioGenerator& generator, const Placement& view) {
  const SightPolicy& sight = *view.sight;
  const auto make = [&](const Probe& usual) {
    std::vector<Probe> probes(sight.by_stance.size() + 1, usual);
    probes.front().stance = unlisted_stance(sight);
    for (std::size_t index = 1; index < probes.size(); ++index) {
      probes[index].name = fmt::format("stance_{}", index);
      probes[index].stance = sight.by_stance[index - 1].name;
    }
    return probes;
  };
  std::vector<KeyPath> keys;
  keys.reserve(sight.by_stance.size());
  for (const StanceRule& rule : sight.by_stance) {
    keys.push_back({"sight", sight.name, "by_stance", rule.name, "factor"});
  }
  generator.keep_each_new(probe_scenes(generator, view, "by_stance", "a target in each stance",
                                       generator.alertness_for(sight), make),
                          keys);
}

void add_alertness_scenes(ScenarioGenerator& generator, const Placement& view) {
  for (const State alertness : every_state) {
    generator.keep_each_new(
        probe_scenes(generator, view, fmt::format("when_{}", word(alertness)),
                     fmt::format("a target that appears while the observer's alertness is {}",
                                 word(alertness)),
                     alertness, [](const Probe& usual) { return std::vector{usual}; }),
        {below(sight_key(view, "when"), word(alertness))});
  }
}

}  // namespace

void add_factor_scenes(ScenarioGenerator& generator, const Placement& view) {
  add_curves(generator, view);
  if (!view.sight->by_stance.empty()) add_stances(generator, view);
  if (!holds_always(view.sight->when)) add_alertness_scenes(generator, view);
}

}  // namespace sightline::inline cmd_certify
