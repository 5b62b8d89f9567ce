#include "harness/commands/certify/variants/time_changes.hpp"

#include <algorithm>
#include <numeric>
#include <variant>

#include "harness/commands/certify/generator/scenario_edits.hpp"
#include "harness/commands/certify/variants/space_changes.hpp"

namespace sightline::inline cmd_certify {
namespace {

// The next tick on which all sights sample, or as many as have a short common interval.
Ticks next_common_sample(const Scenario& scenario, Ticks from) {
  constexpr std::int64_t longest = 600;
  std::int64_t common = 1;
  for (const Archetype& archetype : scenario.policy->archetypes) {
    for (const SightPolicy& sight : archetype.sights) {
      const std::int64_t both = std::lcm(common, sight.interval_ticks(scenario.tick_rate()).count);
      if (both <= longest) common = both;
    }
  }
  return {divide_up(from.count, common) * common};
}

// The tick after the end and after all that is stated.
Ticks tick_after(Scenario& scenario) {
  Nanoseconds last = scenario.tick_rate().time(scenario.last_tick());
  for_each_time(scenario, [&](Nanoseconds& time) { last = std::max(last, time); });
  return scenario.tick_rate().ticks_up(last) + Ticks{1};
}

Point waiting_place(const Scenario& scenario) {
  return {extent_of(scenario).min.x - longest_range(*scenario.policy).count - 3 * million, 0, 0};
}

template <class Value>
void hold_from_start(std::vector<Keyframe<Value>>& channel) {
  if (channel.empty()) return;
  channel.front().jump = true;
  channel.insert(channel.begin(), {{}, channel.front().value});
}

// Each channel gets a first keyframe of its own at time 0.
void shift_times(Scenario& scenario, Ticks delay) {
  const TickRate rate = scenario.tick_rate();
  scenario.duration = rate.time_up(scenario.last_tick() + delay);
  for_each_time(scenario, [&](Nanoseconds& time) {
    time = moved_to_tick(time, rate.ticks_up(time) + delay, rate);
  });
  for (Actor& actor : scenario.actors) {
    Motion& motion = actor.motion;
    hold_from_start(motion.position);
    for (auto* channel : {&motion.facing, &motion.pitch, &motion.head}) hold_from_start(*channel);
  }
}

// For a scenario of `delayed`, whose keyframes at time 0 are left out.
void append_actor(Actor& actor, const Actor& later) {
  const auto append = [](auto& channel, const auto& more) {
    if (!more.empty()) channel.insert(channel.end(), more.begin() + 1, more.end());
  };
  append(actor.motion.position, later.motion.position);
  append(actor.motion.facing, later.motion.facing);
  append(actor.motion.pitch, later.motion.pitch);
  actor.disabled.insert(actor.disabled.end(), later.disabled.begin(), later.disabled.end());
}

// One that no sense of the policy ignores.
std::string blocking_layer(const Policy& policy) {
  std::vector<std::string> ignored;
  const auto add = [&](const std::vector<std::string>& layers) {
    ignored.insert(ignored.end(), layers.begin(), layers.end());
  };
  for (const Archetype& archetype : policy.archetypes) {
    for (const SightPolicy& sight : archetype.sights) add(sight.ignores);
    if (archetype.hearing) add(archetype.hearing->ignores);
  }
  return solid_layer(ignored);
}

}  // namespace

Micrometres longest_range(const Policy& policy) {
  Micrometres range = metres(2);
  for (const Archetype& archetype : policy.archetypes) {
    for (const SightPolicy& sight : archetype.sights) range = std::max(range, sight.lose_reach());
    if (archetype.alerts) range = std::max(range, archetype.alerts->range);
  }
  return range;
}

Scenario delayed(Scenario scenario, Ticks wait) {
  const Point place = waiting_place(scenario);
  shift_times(scenario, next_common_sample(scenario, wait));
  for (Actor& actor : scenario.actors) {
    if (!actor.spec.archetype) actor.motion.position.front().value = place;
  }
  return scenario;
}

Scenario after_walking(Scenario scenario, Ticks hold) {
  const TickRate rate = scenario.tick_rate();
  const std::int64_t range = longest_range(*scenario.policy).count;
  scenario = delayed(std::move(scenario), hold);
  const Ticks end = tick_after(scenario);
  for (Actor& actor : scenario.actors) {
    if (!actor.spec.archetype) continue;
    std::vector<Keyframe<Point>>& position = actor.motion.position;
    std::vector<Keyframe<Millidegrees>>& facing = actor.motion.facing;
    position.front().value = position.front().value + Point{range / 3, 0, range * 3 / 2};
    facing.front().value += Millidegrees{200'000};
    position[1].jump = facing[1].jump = false;
    const Millidegrees ahead = facing.back().value;
    facing.push_back({rate.time(end), ahead + Millidegrees{170'000}, true});
    facing.push_back({rate.time(end + hold), ahead, true});
    position.push_back({rate.time(end + hold * 2), position.front().value, true});
  }
  scenario.duration = rate.time_up(end + hold * 3);
  return scenario;
}

Scenario behind_doors(Scenario scenario, Ticks hold) {
  const TickRate rate = scenario.tick_rate();
  const Ticks start = next_common_sample(scenario, hold);
  shift_times(scenario, start);
  const Ticks end = tick_after(scenario);
  std::vector<Box>& boxes = edit_recipe(scenario).boxes;
  for (std::uint32_t index = 0; index < boxes.size(); ++index) {
    scenario.doors.push_back({index, {{rate.time(start), rate.time(end)}}});
  }
  for (const Actor& actor : scenario.actors) {
    if (!actor.spec.archetype) continue;
    const Point eye = raised(actor.motion.position.front().value, actor.spec.body.eye);
    scenario.doors.push_back({static_cast<std::uint32_t>(boxes.size()),
                              {{{}, rate.time(start)}, {rate.time(end + hold), never}}});
    boxes.push_back({"door_of_" + actor.spec.name, blocking_layer(*scenario.policy),
                     eye + Point{150'000, -2'000'000, -1'500'000},
                     eye + Point{190'000, 1'000'000, 1'700'000}});
  }
  for (Box& box : boxes) box.is_door = true;
  scenario.duration = rate.time_up(end + hold * 2);
  return scenario;
}

Scenario with_moving_wall(Scenario scenario, Ticks hold) {
  const TickRate rate = scenario.tick_rate();
  Box& wall = edit_recipe(scenario).boxes.front();
  wall.is_door = true;
  // Its edge passes the line at metres a second, so that a game a centimetre off is not late.
  const Ticks moving = rate.ticks_up(milliseconds(430));
  Ticks now = tick_after(scenario);
  const auto there_and_back = [&](auto& channel, auto away) {
    channel.emplace_back();
    for (const auto value : {away, decltype(away){}}) {
      channel.push_back({rate.time(now), channel.back().value});
      channel.push_back({rate.time(now + moving), value});
      now += moving + hold;
    }
  };
  ObjectPath path{.hinge = wall.min};
  // No round numbers, with which the edge could lie on the line on a tick.
  there_and_back(path.turn, Millidegrees{97'013});
  there_and_back(path.offset, Point{0, wall.max.y - wall.min.y + 37'013, 0});
  scenario.doors.push_back({0, {always}, std::move(path)});
  scenario.duration = rate.time_up(now);
  return scenario;
}

Scenario with_npc_door(Scenario scenario, Ticks hold) {
  const TickRate rate = scenario.tick_rate();
  Box& wall = edit_recipe(scenario).boxes.front();
  wall.is_door = true;
  const Micrometres within{std::clamp(wall.max.x + million, million, any_door_reach.max)};
  scenario.doors.push_back({0, {always}, {}, DoorOpening{within, rate.time(hold)}});
  const Ticks start = tick_after(scenario);
  const Ticks end = start + rate.ticks_up(milliseconds(230));
  std::vector<Keyframe<Point>>& position =
      scenario.actors[*scenario.find_actor("npc")].motion.position;
  const Point feet = position.back().value;
  position.push_back({rate.time(start), feet});
  position.push_back(
      {rate.time(end), feet + Point{std::min<std::int64_t>(100'000, wall.min.x / 4)}});
  scenario.duration = rate.time_up(end + hold * 2);
  return scenario;
}

Scenario in_sequence(Scenario first, Scenario second, Ticks rest) {
  const Ticks end = tick_after(first);
  const Nanoseconds end_time = first.tick_rate().time(end);
  const Point place = waiting_place(second);
  second = delayed(std::move(second), end + rest);
  for (Actor& actor : first.actors) {
    if (!actor.spec.archetype) actor.motion.position.push_back({end_time, place, true});
    for (TimeSpan& span : actor.disabled) span.to = std::min(span.to, end_time);
  }
  std::vector<ActorId> ids;
  for (const Actor& actor : second.actors) {
    const auto same = std::ranges::find(first.actors, actor.spec.name,
                                        [](const Actor& one) { return one.spec.name; });
    ids.push_back(static_cast<ActorId>(same - first.actors.begin()));
    same == first.actors.end() ? first.actors.push_back(actor) : append_actor(*same, actor);
  }
  renumber_actors(second, ids);
  first.noises.insert(first.noises.end(), second.noises.begin(), second.noises.end());
  first.damage.insert(first.damage.end(), second.damage.begin(), second.damage.end());
  for (const Cue& cue : second.cues) {
    const auto* set = std::get_if<SetStance>(&cue.change);
    if (set == nullptr || set->stance <= first.actors[cue.actor].spec.body.stances.size()) {
      first.cues.push_back(cue);
    }
  }
  first.duration = second.duration;
  sort_actors(first);
  return first;
}

}  // namespace sightline::inline cmd_certify
