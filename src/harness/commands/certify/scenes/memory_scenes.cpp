// What follows a sighting: decay, release, forgetting and reacquisition. And many sightings at
// once.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/scenes/scene_families.hpp"

namespace sightline::inline cmd_certify {
namespace {

// The ticks in which a full meter empties.
Ticks to_empty(const ScenarioGenerator& generator) {
  const MeterPolicy& meter = generator.archetype().meter;
  return generator.ticks(meter.decay_delay) +
         Ticks{divide_up(generator.timing().level(full_meter), meter.decay.count)};
}

void add_vanishing(ScenarioGenerator& generator) {
  const Archetype& archetype = generator.archetype();
  const Timing timing = generator.timing();
  Placement view = generator.views().front();
  if (!generator.tick_of(State::detected, view)) view = generator.views().back();
  const Ticks gone = generator.tick_of(State::detected, view).value_or(Ticks{}) + one_tick;
  const auto scene_until = [&](const char* topic, const char* end, Ticks wait) {
    SceneBuilder scene = generator.new_scene(
        topic, fmt::format("A detected target vanishes, and is followed until {}", end), view);
    scene.last_tick = gone + generator.interval(view) + wait + Ticks{2};
    generator.show(scene, generator.add_target(scene, "vanishing"), view, generator.start(view),
                   gone);
    return scene;
  };
  const Ticks release = generator.wait(timing.to_lost(timing.level(full_meter)));
  const Ticks memory = archetype.release.delay == never
                           ? Ticks{}
                           : generator.wait(generator.ticks(archetype.memory.lost));
  const Ticks decay =
      std::min(to_empty(generator), generator.ticks(archetype.meter.decay_delay) + Ticks{4});
  generator.keep(scene_until("decay", "the meter falls", decay),
                 {{"meter", "decay"}, {"meter", "decay_delay"}});
  generator.keep(scene_until("release", "it is due to be lost", release),
                 {{"release", "delay"}, {"release", "threshold"}});
  if (memory.count > 0) {
    generator.keep(scene_until("memory_lost", "it is due to be forgotten", release + memory),
                   {{"memory", "lost"}});
  }
}

// The target comes back as late as it can, and leaves once it is detected again; three times over,
// so that each return may start from a lower meter.
std::optional<SceneBuilder> plan_returns(const ScenarioGenerator& generator,
                                         const Placement& view) {
  const Ticks interval = generator.interval(view);
  SceneBuilder scene = generator.new_scene(
      "reacquire", "A lost target comes back, each time with less left on the meter", view);
  const ActorId target = generator.add_target(scene, "returning");
  const std::optional<Ticks> by_sight = generator.tick_of(State::detected, view);
  Ticks gone = by_sight.value_or(Ticks{}) + one_tick;
  scene.last_tick = gone + ScenarioGenerator::longest_wait;
  generator.show(scene, target, by_sight ? view : generator.views().back(),
                 by_sight ? generator.start(view) : Ticks{}, gone);
  for (int round = 0; round < 3; ++round) {
    const std::optional<Ticks> lost = generator.first_tick_in(scene, State::lost, gone);
    if (!lost) return std::nullopt;
    const Ticks latest = std::min({*lost + generator.ticks(generator.archetype().memory.lost),
                                   std::max(*lost, gone + to_empty(generator)) + interval,
                                   *lost + ScenarioGenerator::longest_wait});
    const Ticks back =
        interval * std::max(latest.count / interval.count, lost->count / interval.count + 1);
    scene.last_tick = back + ScenarioGenerator::longest_wait;
    SceneBuilder staying = scene;
    generator.show(staying, SceneBuilder::first_target, view, back, never_ticks);
    const std::optional<Ticks> found = generator.first_tick_in(staying, State::detected, back);
    if (!found || round == 2) {
      scene.last_tick = found.value_or(back + generator.ticks(seconds(2))) + interval;
      generator.show(scene, target, view, back, never_ticks);
      break;
    }
    gone = *found + one_tick;
    scene.last_tick = gone + ScenarioGenerator::longest_wait;
    generator.show(scene, target, view, back, gone);
  }
  return scene;
}

void add_reacquisition(ScenarioGenerator& generator) {
  if (generator.archetype().release.delay == never) return;
  std::vector<SceneBuilder> candidates;
  for (const Placement& view : generator.views()) {
    if (view.sight == nullptr) continue;
    if (auto scene = plan_returns(generator, view)) candidates.push_back(std::move(*scene));
  }
  generator.keep_best(
      std::move(candidates),
      {{"reacquire", "threshold"}, {"reacquire", "delay"}, {"reacquire", "samples"}});
}

// More lines than a game with a small budget for each frame can test between two samples.
void add_crowd(ScenarioGenerator& generator) {
  const Placement& view = generator.views().front();
  if (view.sight == nullptr) return;
  const Ticks interval = generator.interval(view);
  const std::int64_t count =
      std::clamp<std::int64_t>(200 * interval.count / generator.rate().per_second, 24, 120);
  SceneBuilder scene =
      generator.new_scene("crowd", fmt::format("{} targets in view at once", count), view);
  scene.last_tick =
      generator.tick_of(State::detected, view).value_or(generator.start(view)) + interval;
  for (std::int64_t index = 0; index < count; ++index) {
    const Spot spot{whole_millimetres({view.distance.count - view.distance.count / 1000 * index})};
    scene.jump(generator.add_target(scene, fmt::format("t{:03}", index + 1)), generator.start(view),
               spot);
  }
  generator.keep(std::move(scene));
}

}  // namespace

std::vector<SceneBuilder> suspicion_scenes(const ScenarioGenerator& generator) {
  const Archetype& archetype = generator.archetype();
  const Ticks memory = generator.wait(generator.ticks(archetype.memory.suspicious));
  const char* description =
      "A target is noticed once, and followed until it is due to be forgotten";
  std::vector<SceneBuilder> candidates;
  for (const Placement& view : generator.views()) {
    const std::optional<Ticks> noticed = generator.tick_of(State::suspicious, view);
    if (!noticed) continue;
    SceneBuilder scene = generator.new_scene("memory_suspicious", description, view);
    const Ticks gone = *noticed + one_tick;
    scene.last_tick = gone + generator.interval(view);
    generator.show(scene, generator.add_target(scene, "glimpsed"), view, generator.start(view),
                   gone);
    if (generator.first_tick_in(scene, State::detected)) continue;
    scene.last_tick += memory + one_tick;
    candidates.push_back(std::move(scene));
  }
  for (const Ring& ring : archetype.hearing ? archetype.hearing->rings : std::vector<Ring>{}) {
    if (ring.acquires) continue;
    SceneBuilder& scene =
        candidates.emplace_back(generator.new_scene("memory_suspicious", description));
    const ActorId source = generator.add_target(scene, "heard");
    const std::int64_t count =
        divide_up(archetype.meter.suspicious.count, std::max<std::int64_t>(1, ring.amount.count));
    scene.add_noise(source, one_tick, {just_within(ring.range).count},
                    std::clamp<std::int64_t>(count, 1, thousand));
    scene.last_tick = memory + Ticks{3};
    generator.aim_noises_at(scene, ring);
  }
  return candidates;
}

void add_memory_scenes(ScenarioGenerator& generator) {
  add_vanishing(generator);
  generator.keep_best(suspicion_scenes(generator), {{"memory", "suspicious"}});
  add_reacquisition(generator);
  add_crowd(generator);
}

}  // namespace sightline::inline cmd_certify
