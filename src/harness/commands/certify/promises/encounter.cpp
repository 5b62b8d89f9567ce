#include "harness/commands/certify/promises/encounter.hpp"

#include <algorithm>

#include "harness/commands/certify/generator/alertness.hpp"
#include "harness/commands/certify/generator/cone.hpp"
#include "harness/commands/certify/generator/scene_level.hpp"
#include "harness/trace/requirements/timing.hpp"
#include "runtime/behavior/script.hpp"

namespace sightline::inline cmd_certify {

TargetPose best_pose(const SightPolicy& sight, Micrometres beyond) {
  // A metre away, unless nearer is better.
  const Peak nearest = peak_of(sight, beyond);
  const Peak apart = peak_of(sight, std::max(beyond, metres(1) - Micrometres{thousand}));
  const Peak& peak = apart.sees && apart.gain == nearest.gain ? apart : nearest;
  const Micrometres range = whole_millimetres(sight.range);
  Millidegrees bearing{std::min(peak.angle.count, sight.fov.count / 2) / million};
  // Ranges from the apex reach farthest from the eye at the corner.
  if (sight.range_offset().count > 0 && peak.distance > range_along(sight, range, bearing)) {
    bearing = corner_of(sight, sight.fov, range);
  }
  const Micrometres near = range_along(sight, first_measured(sight.min_range), bearing);
  const Micrometres far = range_along(sight, range, bearing);
  const Micrometres distance = std::min(std::max(whole_millimetres(peak.distance), near), far);
  return {.distance = distance,
          .bearing = bearing,
          .speed = first_measured(std::max(peak.speed, sight.min_speed)),
          .paces_inwards = distance == far,
          .light = peak.light,
          .stance = peak.stance};
}

Ticks release_time(const Archetype& archetype, TickRate rate) {
  const Timing timing(archetype, rate);
  return std::min(timing.to_lost(timing.level(full_meter)), Encounter::longest);
}

Ticks next_sample(Ticks tick, const SightPolicy* sight, TickRate rate) {
  const Ticks interval = sight != nullptr ? sight->interval_ticks(rate) : Ticks{1};
  return interval * divide_up(tick.count, interval.count);
}

Encounter::Encounter(const Policy& policy, const Archetype& archetype,
                     const std::string& target_team, bool acts)
    : scene_(policy, "counterexample", {}) {
  Micrometres reach = archetype.body.radius;
  for (const SightPolicy& sight : archetype.sights) reach = std::max(reach, sight.lose_reach());
  scene_.decoy_spot = {-std::min(reach + metres(5), max_coordinate)};
  scene_.decoy_team = target_team;
  scene_.add_observer("npc", archetype, {});
  scene_.add_actor("target", target_team, scene_.decoy_spot);
  scene_.spec(target).body.eye = archetype.body.eye;
  scene_.scenario.actors[target].present.clear();
  if (acts) scene_.scenario.behavior = std::make_shared<BehaviorScript>();
}

void Encounter::place(const TargetPose& pose, Ticks from) {
  scene_.set_light(target, pose.light);
  scene_.set_stance(target, pose.stance);
  poses_.emplace_back(poses_.empty() && pose.speed.count == 0 ? Ticks{} : from, pose);
}

void Encounter::show(Ticks from, Ticks until) {
  scene_.scenario.actors[target].present.push_back(
      {scene_.time_of(from), until == never_ticks ? never : scene_.time_of(until)});
}

Ticks Encounter::raise_alertness(State alertness) {
  scene_.alertness = alertness;
  return std::max(onset_of(alertness, archetype(), rate()), Ticks{1});
}

// It paces by one stride, so that it stays where the gain is greatest.
void Encounter::add_path(SceneBuilder& scene) const {
  constexpr Ticks longest_pacing{2000};
  auto& facing = scene.motion(npc).facing;
  for (const auto& [from, pose] : poses_) {
    if (from > scene.last_tick) break;
    if (&pose == &poses_.front().second) facing.front().value = -pose.bearing;
    if (facing.back().value != -pose.bearing)
      facing.push_back({scene.time_of(from), -pose.bearing, true});
    const Micrometres stride{divide_up(pose.speed.count, rate().per_second) *
                             (pose.paces_inwards ? -1 : 1)};
    const Ticks last = stride.count == 0 ? from : std::min(scene.last_tick, from + longest_pacing);
    for (Ticks tick = from; tick <= last; tick += Ticks{1}) {
      scene.jump(target, tick, {pose.distance + stride * ((tick - from).count % 2)});
    }
  }
}

std::optional<Scenario> Encounter::until(Ticks last) const {
  SceneBuilder scene = scene_;
  scene.last_tick = last;
  add_path(scene);
  const auto is_late = [&](Nanoseconds time) { return time > scene.time_of(last); };
  std::erase_if(scene.scenario.damage, [&](const Damage& one) { return is_late(one.time); });
  std::erase_if(scene.scenario.actors[target].present,
                [&](TimeSpan one) { return is_late(one.from); });
  for (Actor& actor : scene.scenario.actors) {
    auto& path = actor.motion.position;
    // An actor with a path stays on it.
    if (scene.scenario.behavior && actor.spec.archetype && path.size() == 1) {
      path.push_back({seconds(1), path.front().value});
    }
  }
  return completed(scene.build());
}

}  // namespace sightline::inline cmd_certify
