// Where and how everything is on one tick.
#include <algorithm>
#include <numeric>
#include <variant>

#include "harness/reference/reference.hpp"

namespace sightline::inline reference {
namespace {

std::int64_t blend(std::int64_t from, std::int64_t to, Instant gone, Instant whole) {
  const Int128 weighted = Int128{from} * (whole - gone).count + Int128{to} * gone.count;
  return static_cast<std::int64_t>(
      divide_down<Int128>(weighted * 2 + whole.count, Int128{whole.count} * 2));
}

Millidegrees blend(Millidegrees from, Millidegrees to, Instant gone, Instant whole) {
  return {blend(from.count, to.count, gone, whole)};
}

Point blend(Point from, Point to, Instant gone, Instant whole) {
  return {blend(from.x, to.x, gone, whole), blend(from.y, to.y, gone, whole),
          blend(from.z, to.z, gone, whole)};
}

template <class Value>
Value value_at(const std::vector<Keyframe<Value>>& channel, Instant time, TickRate rate) {
  if (channel.empty()) return {};
  const auto next = std::partition_point(channel.begin(), channel.end(), [&](const auto& key) {
    return rate.instant(key.time) <= time;
  });
  if (next == channel.begin()) return next->value;
  const Keyframe<Value>& last = next[-1];
  if (next == channel.end() || next->jump) return last.value;
  const Instant start = rate.instant(last.time);
  return blend(last.value, next->value, time - start, rate.instant(next->time) - start);
}

bool holds_on(const TimeSpans& spans, Ticks tick, TickRate rate) {
  const Instant now = TickRate::instant(tick);
  return std::any_of(spans.begin(), spans.end(), [&](TimeSpan span) {
    return rate.instant(span.from) <= now && (span.to == never || now < rate.instant(span.to));
  });
}

}  // namespace

void Reference::update_world() {
  for (const Cue& cue : scenario().cues) {
    if (rate().ticks_up(cue.time) == now) apply(cue);
  }
  object_present.assign(solids_.size(), true);
  object_moves.resize(solids_.size());
  for (const Door& door : scenario().doors) {
    object_moves[door.object] = {door.path.hinge, value_at(door.path.turn, pose_time, rate()),
                                 value_at(door.path.offset, pose_time, rate())};
    object_present[door.object] = holds_on(door.present, now, rate());
  }
  for (ActorId id = 0; id < actors.size(); ++id) {
    PosedActor& actor = actors[id];
    actor.present = holds_on(scenario().actors[id].present, now, rate());
    actor.disabled = holds_on(scenario().actors[id].disabled, now, rate());
    const Pose pose = read_pose(id);
    if (now > Ticks{0} && pose_time > last_pose_time_) {
      actor.speed = measure_speed(id, pose.feet - actor.pose.feet, pose_time - last_pose_time_);
    }
    actor.feet_before = now > Ticks{0} ? actor.pose.feet : pose.feet;
    actor.pose = pose;
    place_body(id);
  }
  open_doors();
  volume_present.clear();
  for (const PlacedVolume& volume : scenario().volumes) {
    volume_present.push_back(volume.object ? static_cast<bool>(object_present[*volume.object])
                                           : holds_on(volume.present, now, rate()));
  }
  gather_stimuli();
}

void Reference::apply(const Cue& cue) {
  const auto& [time, actor, change] = cue;
  if (const auto* set = std::get_if<SetStance>(&change)) actors[actor].stance = set->stance;
  if (const auto* set = std::get_if<SetLight>(&change)) actors[actor].own_light = set->light;
  if (const auto* set = std::get_if<SetTeam>(&change)) actors[actor].team = set->team;
  if (const auto* rule = std::get_if<AttitudeRule>(&change)) {
    attitudes.insert(attitudes.begin(), *rule);
  }
  if (const auto* wipe = std::get_if<Forget>(&change); wipe != nullptr && spec(actor).archetype) {
    for (Pair& pair : observer_of(actor).pairs) {
      if (wipe->target == nobody || wipe->target == pair.target) forget(pair);
    }
  }
}

Pose Reference::read_pose(ActorId actor) {
  const Motion& motion = scenario().actors[actor].motion;
  return {value_at(motion.position, pose_time, rate()), value_at(motion.facing, pose_time, rate()),
          value_at(motion.pitch, pose_time, rate()), value_at(motion.head, pose_time, rate())};
}

// In mm/s the speed is |moved| x scale / time, and to the nearest it is the floor of
// (2 |moved| scale + time) / (2 time), for which the floor of the first term will do.
MillimetresPerSecond Reference::measure_speed(ActorId /*actor*/, Point moved, Instant elapsed) {
  const std::int64_t common = std::gcd(million * rate().per_second, elapsed.count);
  const std::int64_t scale = million * rate().per_second / common;
  const std::int64_t time = elapsed.count / common;
  return {(square_root(squared_length(moved) * 4 * scale * scale) + time) / (2 * time)};
}

void Reference::place_body(ActorId actor) {
  PosedActor& posed = actors[actor];
  const Pose& pose = posed.pose;
  const Body& body = spec(actor).body;
  const Stance* stance = posed.stance == 0 ? nullptr : &body.stances[posed.stance - 1];
  posed.eye = raised(pose.feet, stance == nullptr ? body.eye : stance->eye);
  posed.points.clear();
  const Rotation facing = rotation(to_nanodegrees(pose.facing));
  if (stance != nullptr)
    posed.eye = posed.eye + turn(facing, stance->eye_forward, stance->eye_right);
  for (const BodyPoint& point : stance == nullptr ? body.points : stance->points) {
    const Point offset = turn(facing, point.forward, point.right);
    posed.points.push_back(raised(pose.feet + offset, point.up));
  }
  if (posed.points.empty()) posed.points.push_back(posed.eye);
  if (!spec(actor).archetype) return;
  const Rotation heading =
      pose.head.count == 0 ? facing : rotation(to_nanodegrees(pose.facing + pose.head));
  posed.view = view_direction(heading, rotation(to_nanodegrees(pose.pitch)));
  posed.level_view = view_direction(heading, {});
}

void Reference::gather_stimuli() {
  noises.clear();
  const Nanoseconds since = rate().time(now - Ticks{1});
  const Nanoseconds until = std::min(rate().time(now), scenario().duration);
  for (const RepeatedNoise& noise : scenario().noises) {
    if (noise.first.time > until || (noise.every == never && noise.first.time <= since)) continue;
    const auto count_by = [&](Nanoseconds time) -> std::int64_t {
      const Nanoseconds end = std::min(time, noise.until);
      return end < noise.first.time ? 0 : 1 + (end - noise.first.time).count / noise.every.count;
    };
    noises.insert(noises.end(), static_cast<std::size_t>(count_by(until) - count_by(since)),
                  &noise);
  }
  damage.clear();
  for (const Damage& hit : scenario().damage) {
    if (rate().ticks_up(hit.time) == now) damage.push_back(hit);
  }
}

Billionths Reference::light_on(ActorId actor) {
  std::optional<Billionths> brightest;
  for (const Volume* volume : volumes(VolumeKind::light, {})) {
    if (touches(*volume, feet(actor), feet(actor))) {
      brightest = std::max(brightest.value_or(volume->factor), volume->factor);
    }
  }
  return brightest.value_or(actors[actor].own_light);
}

Attitude Reference::attitude(ActorId one, ActorId other) {
  const std::string& ours = actors[one].team;
  const std::string& theirs = actors[other].team;
  for (const auto& [teams, is] : attitudes) {
    if ((teams[0] == ours && teams[1] == theirs) || (teams[0] == theirs && teams[1] == ours)) {
      return is;
    }
  }
  return ours == theirs ? Attitude::friendly : Attitude::hostile;
}

bool Reference::is_awake(ActorId actor) {
  return actors[actor].present && !actors[actor].disabled;
}

bool Reference::watches_for(const Pair& pair) {
  const Attitude towards = attitude(pair.observer, pair.target);
  return std::ranges::count(pair.archetype->detects, towards) > 0 ||
         (actors[pair.target].present && actors[pair.target].disabled &&
          std::ranges::count(pair.archetype->notices_disabled, towards) > 0);
}

bool Reference::is_clue(const Pair& pair) {
  return spec(pair.target).kind != ActorKind::character ||
         (!pair.archetype->notices_disabled.empty() &&
          std::ranges::count(pair.archetype->detects, attitude(pair.observer, pair.target)) == 0);
}

bool Reference::may_sense(const Pair& pair) {
  return is_awake(pair.observer) && actors[pair.target].present && watches_for(pair);
}

Ticks Reference::ticks(Nanoseconds span) {
  return rate().ticks_up(span);
}

}  // namespace sightline::inline reference
