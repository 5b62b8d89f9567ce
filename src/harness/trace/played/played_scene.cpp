#include "harness/trace/played/played_scene.hpp"

#include <algorithm>

#include "harness/scenario/object_motion.hpp"
#include "harness/scenario/play/played_doors.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline trace {
namespace {

// No keyframe is later, and a game may state any time.
Instant instant_in(const Scenario& scenario, Nanoseconds time) {
  return scenario.tick_rate().instant(std::clamp(time, -max_time, max_time));
}

bool holds_time(const TimeSpans& spans, Nanoseconds time) {
  return std::ranges::any_of(spans,
                             [&](TimeSpan span) { return span.from <= time && time < span.to; });
}

}  // namespace

ScenarioScene::ScenarioScene(const Scenario& scenario)
    : scenario_(scenario), doors_(doors_as_played(scenario)) {}

std::optional<ActorId> ScenarioScene::find_actor(std::string_view name) const {
  return scenario_.find_actor(name);
}

std::string ScenarioScene::archetype_of(ActorId observer) const {
  return scenario_.actors[observer].spec.archetype ? scenario_.archetype_of(observer).name : "";
}

std::optional<PlayedBody> ScenarioScene::body(ActorId actor, Nanoseconds time) const {
  const Actor& one = scenario_.actors[actor];
  if (!holds_time(one.present, time)) return std::nullopt;
  StanceId stance = 0;
  for (const Cue& cue : scenario_.cues) {
    if (cue.time > time) break;
    const auto* change = std::get_if<SetStance>(&cue.change);
    if (change != nullptr && cue.actor == actor) stance = change->stance;
  }
  const Body& shape = one.spec.body;
  const Motion& motion = one.motion;
  const auto read = [&](const auto& channel) {
    return channel_at(channel, instant_in(scenario_, time), scenario_.tick_rate());
  };
  PlayedBody body{
      {read(motion.position), read(motion.facing), read(motion.pitch), read(motion.head)}};
  body.eye = stance == 0 ? shape.eye : shape.stances[stance - 1].eye;
  body.height = body.eye + Micrometres{100'000};
  body.radius = shape.radius;
  const auto include = [&](const BodyPoint& point) {
    body.height = std::max(body.height, point.up);
    body.radius = std::max({body.radius, point.forward, -point.forward, point.right, -point.right});
  };
  std::ranges::for_each(stance == 0 ? shape.points : shape.stances[stance - 1].points, include);
  if (stance == 0 || !shape.stances[stance - 1].leans()) return body;
  const BodyPoint eye = shape.stances[stance - 1].eye_point();
  include(eye);
  body.lean = turn(rotation(to_nanodegrees(body.pose.facing)), eye.forward, eye.right);
  return body;
}

Blockers ScenarioScene::blockers(ActorId observer, Nanoseconds time) const {
  if (!scenario_.level.collision || !scenario_.actors[observer].spec.archetype) return {};
  const std::vector<SightPolicy>& sights = scenario_.archetype_of(observer).sights;
  const auto needs_no_line = [](const SightPolicy& one) {
    return one.los != LineOfSight::collision;
  };
  if (std::ranges::any_of(sights, needs_no_line)) return {};

  Blockers found{scenario_.level.collision.get()};
  for (const MeshObject& object : found.collision->mesh().objects) {
    const auto ignores = [&](const SightPolicy& one) {
      return std::ranges::count(one.ignores, object.layer) > 0;
    };
    const bool passes = scenario_.has_policy ? std::ranges::any_of(sights, ignores)
                                             : object.layer != MeshObject{}.layer;
    found.passable.push_back(passes ? lets_lines_pass : 0);
  }
  for (const Door& door : doors_) {
    if (!holds_time(door.present, time)) found.passable[door.object] = lets_lines_pass;
    const ObjectPose pose = object_pose(door, instant_in(scenario_, time), scenario_.tick_rate());
    if (pose.is_rest()) continue;
    found.moved.set(*found.collision, door.object, pose);
    found.passable[door.object] |= has_moved;
  }
  return found;
}

std::vector<Nanoseconds> ScenarioScene::resets(ActorId observer, ActorId target) const {
  std::vector<Nanoseconds> times;
  for (const Interruption& one : scenario_.interruptions) {
    if (one.actor == observer || one.actor == target) times.push_back(one.time);
  }
  for (const Cue& cue : scenario_.cues) {
    const bool is_theirs = cue.actor == observer || cue.actor == target || cue.actor == nobody;
    if (is_theirs && !std::holds_alternative<SetStance>(cue.change) &&
        !std::holds_alternative<SetLight>(cue.change)) {
      times.push_back(cue.time);
    }
  }
  for (const TimeSpan span : scenario_.actors[observer].disabled) times.push_back(span.from);
  for (const TimeSpan span : scenario_.actors[observer].present) times.push_back(span.to);
  return times;
}

std::optional<Nanoseconds> ScenarioScene::last_influence(Influence kind, ActorId observer,
                                                         ActorId target, Nanoseconds time) const {
  std::optional<Nanoseconds> last;
  const auto note = [&](Nanoseconds when) {
    if (when <= time) last = std::max(last.value_or(when), when);
  };
  if (kind == Influence::reset) std::ranges::for_each(resets(observer, target), note);
  for (const Damage& hit : scenario_.damage) {
    if (kind == Influence::damage && hit.source == target && hit.victim == observer) note(hit.time);
  }
  for (const RepeatedNoise& noise : scenario_.noises) {
    const Nanoseconds first = noise.first.time;
    if (kind != Influence::noise || noise.first.source != target || first > time) continue;
    const Nanoseconds since = std::max(std::min(time, noise.until) - first, Nanoseconds{});
    note(first + noise.every * (since.count / noise.every.count));
  }
  return last;
}

}  // namespace sightline::inline trace
