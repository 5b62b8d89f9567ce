#include "harness/commands/audit/playtest/playtest_scenario.hpp"

#include <algorithm>
#include <set>

#include "runtime/behavior/body/terrain.hpp"

namespace sightline::inline cmd_audit {
namespace {

// Of three keyframes with one value, the middle one says nothing.
template <class Value>
void add_keyframe(std::vector<Keyframe<Value>>& channel, const Keyframe<Value>& keyframe) {
  const std::size_t count = channel.size();
  if (count >= 2 && channel[count - 1].value == keyframe.value &&
      channel[count - 2].value == keyframe.value)
    channel.pop_back();
  channel.push_back(keyframe);
}

template <class Value>
void drop_idle_end(std::vector<Keyframe<Value>>& channel) {
  if (channel.size() >= 2 && channel.back().value == channel.end()[-2].value) channel.pop_back();
}

Actor actor_over(const PlaytestScene& scene, ActorId id, LoggedSpan span) {
  const PlaytestActor& logged = scene.playtest().actors[id];
  Actor actor{.spec = {logged.name}, .present = {}};
  Motion& motion = actor.motion;
  Millidegrees whole_turns;
  const auto add = [&](Nanoseconds time, const Pose& pose, bool is_present, bool jump) {
    time = time - span.from;
    if (motion.facing.empty()) whole_turns = pose.facing - wrapped(pose.facing);
    add_keyframe(motion.position, {time, pose.feet, jump});
    add_keyframe(motion.facing, {time, pose.facing - whole_turns, jump});
    add_keyframe(motion.pitch, {time, pose.pitch, jump});
    const bool was_present = !actor.present.empty() && actor.present.back().to == never;
    if (is_present && !was_present) actor.present.push_back({time, never});
    if (was_present && !is_present) actor.present.back().to = time;
  };
  const std::optional<PlayedBody> start = scene.body(id, span.from);
  add(span.from, start ? start->pose : Pose{}, start.has_value(), false);
  auto row = std::ranges::upper_bound(logged.poses, span.from, {}, &PoseRow::time);
  for (; row != logged.poses.end() && row->time <= span.to; ++row) {
    const bool jump =
        row == logged.poses.begin() || !row[-1].is_present || PoseStep{&row[-1], &*row}.is_jump();
    add(row->time, {row->feet, row->facing, row->pitch}, row->is_present, jump);
  }
  const std::optional<PlayedBody> end = scene.body(id, span.to);
  if (end && motion.position.back().time < span.to - span.from)
    add(span.to, end->pose, true, false);
  drop_idle_end(motion.position);
  drop_idle_end(motion.facing);
  drop_idle_end(motion.pitch);
  return actor;
}

TimeSpans spans_within(const TimeSpans& spans, LoggedSpan span) {
  TimeSpans inside;
  for (const TimeSpan one : spans) {
    if (one.to <= span.from || one.from > span.to) continue;
    inside.push_back(
        {std::max(one.from, span.from) - span.from, one.to > span.to ? never : one.to - span.from});
  }
  return inside;
}

}  // namespace

std::optional<std::uint32_t> archetype_in(const Policy& policy, const PlaytestActor& actor) {
  const std::vector<Archetype>& all = policy.archetypes;
  if (actor.archetype.empty() && all.size() == 1) return 0;
  const auto found = std::ranges::find(all, actor.archetype.empty() ? actor.name : actor.archetype,
                                       &Archetype::name);
  if (found == all.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - all.begin());
}

Scenario playtest_scenario(const PlaytestScene& scene, std::span<const PlaytestPair* const> pairs,
                           LoggedSpan span, const std::shared_ptr<const Policy>& policy) {
  std::set<ActorId> observers;
  std::set<ActorId> targets;
  std::set<std::string> kinds;
  for (const PlaytestPair* pair : pairs) {
    observers.insert(pair->observer);
    targets.insert(pair->target);
    kinds.insert(scene.archetype_of(pair->observer));
  }
  Scenario scenario = policy ? Scenario{.policy = policy} : scenario_without_policy(kinds);
  scenario.file = scene.playtest().file;
  scenario.space = scene.space();
  scenario.duration = span.to - span.from;
  scenario.level = scene.level().level;
  scenario.recipe = scene.level().recipe;
  for (const Door& door : scene.level().doors)
    scenario.doors.push_back({door.object, spans_within(door.present, span)});

  std::set<ActorId> everybody = observers;
  everybody.insert(targets.begin(), targets.end());
  for (const ActorId id : everybody) {
    const PlaytestActor& logged = scene.playtest().actors[id];
    ActorSpec& spec = scenario.actors.emplace_back(actor_over(scene, id, span)).spec;
    if (observers.contains(id)) {
      spec.archetype = archetype_in(*scenario.policy, logged);
      const Archetype& archetype = scenario.policy->archetypes[spec.archetype.value()];
      spec.body = archetype.body;
      spec.team = targets.contains(id) ? logged.name : archetype.team;
    }
    const PoseRow* row = pose_step_at(logged, {(span.from.count + span.to.count) / 2}).before;
    if (row != nullptr && (row->eye || row->height)) spec.body.eye = scene.body_of(*row).eye;
  }
  return scenario;
}

}  // namespace sightline::inline cmd_audit
