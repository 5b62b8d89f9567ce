// One sight in time: its samples, its speed gate, and how long a glimpse or an occlusion may last.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/scenes/scene_families.hpp"

namespace sightline::inline cmd_certify {
namespace {

Ticks sample_at_or_before(Ticks tick, Ticks interval) {
  return interval * (tick.count / interval.count);
}

void add_sampling(ScenarioGenerator& generator, const Placement& view) {
  const Ticks interval = generator.interval(view);
  SceneBuilder scene = generator.new_scene(
      sight_topic(view, "interval"),
      fmt::format("Targets that come and go on and between the samples of sight {}",
                  view.sight->name),
      view);
  const Ticks first = generator.late_start(view);
  scene.last_tick = first + interval * 2;
  const auto visit = [&](const char* name, Ticks from, Ticks until) {
    if (from < until) generator.show(scene, generator.add_target(scene, name), view, from, until);
  };
  visit("on_a_sample", first, first + one_tick);
  visit("a_tick_late", first + one_tick, never_ticks);
  visit("between_samples", first + one_tick, first + interval);
  generator.keep(std::move(scene), {sight_key(view, "interval")});
}

// A look of one tick, on a sample that other sights may not share.
void add_gain(ScenarioGenerator& generator, const Placement& view) {
  if (view.sight->gain == instant) return;
  std::vector<SceneBuilder> candidates;
  for (const std::int64_t sample : {0, 1, 2}) {
    SceneBuilder& scene = candidates.emplace_back(generator.new_scene(
        sight_topic(view, "gain"),
        fmt::format("What one sample of sight {} adds to the meter", view.sight->name), view));
    const Ticks tick = generator.late_start(view) + generator.interval(view) * sample;
    scene.last_tick = tick + generator.interval(view);
    generator.show(scene, generator.add_target(scene, "passing"), view, tick, tick + one_tick);
  }
  generator.keep_best(std::move(candidates), {sight_key(view, "gain")});
}

void add_speed_gate(ScenarioGenerator& generator, const Placement& view) {
  const SightPolicy& sight = *view.sight;
  const auto measured = [](MicrometresPerSecond limit, std::int64_t steps) {
    return MicrometresPerSecond{(divide_up(limit.count, thousand) + steps) * thousand};
  };
  const Ticks phase = generator.late_start(view) +
                      std::min(generator.timing().to_detected(sight), generator.ticks(seconds(3)));
  SceneBuilder scene = generator.new_scene(
      sight_topic(view, "speed"),
      fmt::format("Just below, at and just above the speeds that open and shut sight {}",
                  sight.name),
      view);
  scene.last_tick = phase * 4;
  const Spot home{view.distance};
  const auto walk = [&](const std::string& name, MicrometresPerSecond first,
                        MicrometresPerSecond second) {
    if (second.count < 0) return;
    const ActorId target = generator.add_target(scene, name, home);
    for (std::int64_t segment = 0; segment < 4; ++segment) {
      scene.pace(target, home, phase * (segment + 1), segment % 2 == 0 ? first : second);
    }
  };
  for (const auto& [name, steps] : {std::pair("below", -1), {"at", 0}, {"above", 1}}) {
    walk(name + std::string("_min_speed"), measured(sight.min_speed, steps),
         measured(sight.min_speed, steps));
    walk("slows_to_" + std::string(name) + "_lose_speed", measured(sight.min_speed, 1),
         measured(sight.lose_speed, steps));
  }
  generator.keep(std::move(scene), {sight_key(view, "min_speed"), sight_key(view, "lose_speed")});
}

void add_glimpses(ScenarioGenerator& generator, const Placement& view) {
  const Ticks start = generator.start(view);
  const Ticks interval = generator.interval(view);
  SceneBuilder scene = generator.new_scene(
      sight_topic(view, "glimpse"),
      fmt::format("Glimpses by sight {} that are one tick too short, and just long enough",
                  view.sight->name),
      view);
  const std::optional<Ticks> detected = generator.tick_of(State::detected, view);
  const std::optional<Ticks> noticed = generator.tick_of(State::suspicious, view);
  const Ticks needed = sample_at_or_before(detected.value_or(start), interval);
  scene.last_tick =
      std::max(needed, noticed.value_or(start + generator.ticks(seconds(2)))) + interval * 2;
  for (const auto& [state, tick] : {std::pair("noticed", noticed), {"detected", detected}}) {
    if (!tick) continue;
    const Ticks sample = sample_at_or_before(*tick, interval);
    generator.show(scene, generator.add_target(scene, std::string("not_") + state), view, start,
                   sample);
    generator.show(scene, generator.add_target(scene, std::string("just_") + state), view, start,
                   sample + one_tick);
  }
  if (needed > start) {
    // Whatever a near miss leaves behind, the next one builds on.
    const Ticks cycle = needed - start + interval;
    scene.last_tick = std::max(scene.last_tick, start + cycle * 3);
    const ActorId target = generator.add_target(scene, "flickering");
    for (std::int64_t round = 0; round < 3; ++round) {
      generator.show(scene, target, view, start + cycle * round, needed + cycle * round);
    }
  }
  generator.show(scene, generator.add_target(scene, "staying"), view, start, never_ticks);
  generator.keep(std::move(scene), {sight_key(view, "gain"),
                                    {"meter", "suspicious"},
                                    {"acquire", "threshold"},
                                    {"acquire", "delay"},
                                    {"acquire", "samples"}});
}

// For a sight that takes too long to detect for the glimpses to be tried.
void add_long_stare(ScenarioGenerator& generator, const Placement& view) {
  const Ticks wait = generator.timing().to_detected(*view.sight);
  if (wait == never_ticks || generator.start(view) > ScenarioGenerator::longest_wait ||
      generator.tick_of(State::detected, view))
    return;
  SceneBuilder scene =
      generator.new_scene(sight_topic(view, "stare"),
                          fmt::format("Sight {} watches until it detects", view.sight->name), view);
  scene.last_tick = generator.start(view) + wait + one_tick;
  generator.show(scene, generator.add_target(scene, "staying"), view, generator.start(view),
                 never_ticks);
  generator.keep_best(std::move(scene),
                      {{"acquire", "threshold"}, {"acquire", "delay"}, {"acquire", "samples"}});
}

void add_occlusions(ScenarioGenerator& generator, const Placement& view) {
  const std::optional<Ticks> detected = generator.tick_of(State::detected, view);
  if (!detected || generator.archetype().release.delay == never) return;
  const Ticks interval = generator.interval(view);
  const Ticks gone = sample_at_or_before(*detected, interval) + interval;
  const auto leave = [&](SceneBuilder& scene, const char* name) {
    const ActorId target = generator.add_target(scene, name);
    generator.show(scene, target, view, generator.start(view), gone);
    return target;
  };
  SceneBuilder scene = generator.new_scene(
      sight_topic(view, "occlusion"),
      fmt::format("Targets that come back to sight {} just in time, and one tick too late",
                  view.sight->name),
      view);
  scene.last_tick = gone + ScenarioGenerator::longest_wait;
  SceneBuilder unreturned = scene;
  leave(unreturned, "gone");
  const std::optional<Ticks> lost = generator.first_tick_in(unreturned, State::lost);
  if (!lost) return;
  const Ticks back = sample_at_or_before(*lost, interval);
  const Ticks cycle = back - gone + interval;
  scene.last_tick = back + cycle * 2 + interval;
  generator.show(scene, leave(scene, "just_in_time"), view, back, never_ticks);
  generator.show(scene, leave(scene, "too_late"), view, back + one_tick, never_ticks);
  const ActorId flickering = leave(scene, "flickering");
  for (std::int64_t round = 0; round < 3; ++round) {
    generator.show(scene, flickering, view, back + cycle * round, back + cycle * round + interval);
  }
  generator.keep(std::move(scene), {{"release", "delay"}, {"release", "threshold"}});
}

}  // namespace

void add_sight_timing_scenes(ScenarioGenerator& generator, const Placement& view) {
  add_sampling(generator, view);
  add_gain(generator, view);
  if (view.sight->min_speed.count > 0) add_speed_gate(generator, view);
  add_glimpses(generator, view);
  add_long_stare(generator, view);
  add_occlusions(generator, view);
}

}  // namespace sightline::inline cmd_certify
