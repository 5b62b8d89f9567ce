#include "harness/trace/played/played_scene.hpp"

#include <algorithm>

namespace sightline::inline trace {
namespace {

template <class Value>
Value channel_at(const std::vector<Keyframe<Value>>& channel, Nanoseconds time) {
  if (channel.empty()) return {};
  const auto after = std::ranges::upper_bound(channel, time, {}, &Keyframe<Value>::time);
  if (after == channel.begin()) return after->value;
  return after == channel.end() ? channel.back().value : value_between(after[-1], *after, time);
}

bool holds_time(const TimeSpans& spans, Nanoseconds time) {
  return std::ranges::any_of(spans,
                             [&](TimeSpan span) { return span.from <= time && time < span.to; });
}

}  // namespace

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
  PlayedBody body{{channel_at(motion.position, time), channel_at(motion.facing, time),
                   channel_at(motion.pitch, time), channel_at(motion.head, time)}};
  body.eye = stance == 0 ? shape.eye : shape.stances[stance - 1].eye;
  body.height = body.eye + Micrometres{100'000};
  body.radius = shape.radius;
  for (const BodyPoint& point : stance == 0 ? shape.points : shape.stances[stance - 1].points) {
    body.height = std::max(body.height, point.up);
    body.radius = std::max({body.radius, point.forward, -point.forward, point.right, -point.right});
  }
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
    found.passable.push_back(passes ? 1 : 0);
  }
  for (const Door& door : scenario_.doors) {
    if (!holds_time(door.present, time)) found.passable[door.object] = 1;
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
