#include "harness/commands/explore/editing.hpp"

#include <algorithm>
#include <memory>

#include "harness/commands/explore/ground.hpp"
#include "runtime/behavior/script.hpp"

#include "harness/scenario/object_motion.hpp"

namespace sightline::inline cmd_explore {
namespace {

// Calls edit(channel, its value in the pose).
template <class Edit>
void for_channels(Motion& motion, const Pose& pose, const Edit& edit) {
  edit(motion.position, pose.feet);
  edit(motion.facing, pose.facing);
  edit(motion.pitch, pose.pitch);
  if (!motion.head.empty()) edit(motion.head, pose.head);
}

}  // namespace

Pose pose_of(const Motion& motion, Nanoseconds time) {
  const TickRate any_rate;
  Pose pose = MotionPlayer(motion, any_rate).pose_at(any_rate.instant(time));
  pose.feet = to_whole_millimetres(pose.feet);
  return pose;
}

void stop_at(Motion& motion, Nanoseconds time) {
  for_channels(motion, pose_of(motion, time), [&](auto& channel, auto value) {
    const bool jumps = std::any_of(channel.begin(), channel.end(), [&](const auto& keyframe) {
      return keyframe.time == time && keyframe.jump;
    });
    std::erase_if(channel, [&](const auto& keyframe) { return keyframe.time >= time; });
    channel.push_back({time, value, jumps});
  });
}

void drop_end(Scenario& scenario, Nanoseconds end) {
  scenario.duration = end;
  for (Actor& actor : scenario.actors) {
    for_channels(actor.motion, {}, [&](auto& channel, auto /*value*/) {
      while (channel.size() > 1 && channel[channel.size() - 2].time >= end) channel.pop_back();
    });
  }
  std::erase_if(scenario.noises, [&](const RepeatedNoise& one) { return one.first.time > end; });
  std::erase_if(scenario.damage, [&](const Damage& hit) { return hit.time > end; });
  std::erase_if(scenario.cues, [&](const Cue& cue) { return cue.time > end; });
}

void drop_start(Scenario& scenario, Nanoseconds start) {
  const auto shift = [&](Nanoseconds& time) {
    if (time != never) time = std::max(time - start, Nanoseconds{});
  };
  shift(scenario.duration);
  const auto shift_channel = [&](auto& channel, auto value) {
    std::erase_if(channel, [&](const auto& keyframe) { return keyframe.time <= start; });
    for (auto& keyframe : channel) shift(keyframe.time);
    channel.insert(channel.begin(), {{}, value});
  };
  for (Actor& actor : scenario.actors)
    for_channels(actor.motion, pose_of(actor.motion, start), shift_channel);
  for (RepeatedNoise& noise : scenario.noises) {
    if (noise.first.time >= start || noise.every == never) continue;
    noise.first.time +=
        noise.every * divide_up((start - noise.first.time).count, noise.every.count);
  }
  std::erase_if(scenario.noises, [&](const RepeatedNoise& noise) {
    return noise.first.time < start || noise.first.time > std::min(noise.until, max_time);
  });
  for (RepeatedNoise& noise : scenario.noises) {
    shift(noise.first.time);
    shift(noise.until);
  }
  std::erase_if(scenario.damage, [&](const Damage& hit) { return hit.time < start; });
  for (Damage& hit : scenario.damage) shift(hit.time);
  for (Cue& cue : scenario.cues) shift(cue.time);
  const auto shift_spans = [&](TimeSpans& spans) {
    std::erase_if(spans, [&](const TimeSpan& span) { return span.to <= start; });
    for (TimeSpan& span : spans) {
      shift(span.from);
      shift(span.to);
    }
  };
  for (Door& door : scenario.doors) {
    shift_spans(door.present);
    const ObjectPose pose =
        object_pose(door, scenario.tick_rate().instant(start), scenario.tick_rate());
    if (!door.path.offset.empty()) shift_channel(door.path.offset, pose.offset);
    if (!door.path.turn.empty()) shift_channel(door.path.turn, pose.turn);
  }
  for (PlacedVolume& volume : scenario.volumes) shift_spans(volume.present);
  for (Actor& actor : scenario.actors) {
    shift_spans(actor.present);
    shift_spans(actor.disabled);
  }
}

bool is_driven(const Scenario& scenario, ActorId actor) {
  return scenario.behavior && !scenario.behavior->agents[actor].scripted &&
         scenario.actors[actor].spec.archetype && scenario.archetype_of(actor).behavior;
}

bool has_behavior_cues(const Scenario& scenario) {
  return scenario.behavior && !scenario.behavior->cues.empty();
}

bool can_drop_actors(const Scenario& scenario, ActorId first, ActorId count) {
  if (!scenario.behavior) return scenario.actors.size() > count + std::size_t{1};
  const BehaviorScript& script = *scenario.behavior;
  const auto is_needed = [&](ActorId actor) {
    const auto names_it = [&](const BehaviorCue& cue) {
      return cue.actor == actor || cue.hits == actor || cue.parries == actor;
    };
    return script.agents[actor].group || std::ranges::any_of(script.cues, names_it);
  };
  for (ActorId actor = first; actor < first + count; ++actor) {
    if (is_needed(actor)) return false;
  }
  return scenario.actors.size() > count;
}

void drop_actors(Scenario& scenario, ActorId first, ActorId count) {
  const auto is_dropped = [&](ActorId actor) { return actor >= first && actor < first + count; };
  const auto renumber = [&](ActorId& actor) {
    actor -= actor >= first && actor != nobody ? count : 0;
  };
  scenario.actors.erase(scenario.actors.begin() + first, scenario.actors.begin() + first + count);
  std::erase_if(scenario.noises,
                [&](const RepeatedNoise& noise) { return is_dropped(noise.first.source); });
  std::erase_if(scenario.damage, [&](const Damage& hit) {
    return is_dropped(hit.source) || is_dropped(hit.victim);
  });
  for (RepeatedNoise& noise : scenario.noises) renumber(noise.first.source);
  for (Damage& hit : scenario.damage) {
    renumber(hit.source);
    renumber(hit.victim);
  }
  std::erase_if(scenario.cues, [&](const Cue& cue) {
    const auto* forget = std::get_if<Forget>(&cue.change);
    return is_dropped(cue.actor) || (forget != nullptr && is_dropped(forget->target));
  });
  for (Cue& cue : scenario.cues) {
    renumber(cue.actor);
    if (auto* forget = std::get_if<Forget>(&cue.change)) renumber(forget->target);
  }
  std::erase_if(scenario.expectations,
                [&](const Expectation& wanted) { return is_dropped(wanted.observer); });
  for (Expectation& wanted : scenario.expectations) renumber(wanted.observer);
  if (!scenario.behavior) return;
  const auto script = std::make_shared<BehaviorScript>(*scenario.behavior);
  script->agents.erase(script->agents.begin() + first, script->agents.begin() + first + count);
  for (BehaviorCue& cue : script->cues) {
    for (ActorId* actor : {&cue.actor, &cue.hits, &cue.parries}) renumber(*actor);
  }
  scenario.behavior = script;
}

}  // namespace sightline::inline cmd_explore
