// What follows a sighting: decay, release, forgetting and reacquisition. And many sightings at
// once.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {
namespace {

// The ticks in which a full meter empties.
Ticks to_empty(const ScenarioGenerator& shop) {
  const MeterPolicy& meter = shop.archetype().meter;
  return shop.ticks(meter.decay_delay) +
         Ticks{divide_up(shop.timing().level(full_meter), meter.decay.count)};
}

void add_vanishing(ScenarioGenerator& shop) {
  const Archetype& archetype = shop.archetype();
  const Timing timing = shop.timing();
  Placement view = shop.views().front();
  if (!shop.tick_of(State::detected, view)) view = shop.views().back();
  const Ticks gone = shop.tick_of(State::detected, view).value_or(Ticks{}) + one_tick;
  const auto scene_until = [&](const char* topic, const char* end, Ticks wait) {
    Scene scene = shop.stage(
        topic, fmt::format("A detected target vanishes, and is followed until {}", end), view);
    scene.last_tick = gone + shop.interval(view) + wait + Ticks{2};
    shop.show(scene, shop.add_target(scene, "vanishing"), view, shop.start(view), gone);
    return scene;
  };
  const Ticks release = shop.wait(timing.to_lost(timing.level(full_meter)));
  const Ticks memory =
      archetype.release.delay == never ? Ticks{} : shop.wait(shop.ticks(archetype.memory.lost));
  const Ticks decay = std::min(to_empty(shop), shop.ticks(archetype.meter.decay_delay) + Ticks{4});
  shop.keep(scene_until("decay", "the meter falls", decay),
            {{"meter", "decay"}, {"meter", "decay_delay"}});
  shop.keep(scene_until("release", "it is due to be lost", release),
            {{"release", "delay"}, {"release", "threshold"}});
  if (memory.count > 0) {
    shop.keep(scene_until("memory_lost", "it is due to be forgotten", release + memory),
              {{"memory", "lost"}});
  }
}

// The target comes back as late as it can, and leaves once it is detected again; three times over,
// so that each return may start from a lower meter.
std::optional<Scene> plan_returns(const ScenarioGenerator& shop, const Placement& view) {
  const Policy& policy = shop.policy();
  const Ticks interval = shop.interval(view);
  Scene scene = shop.stage("reacquire",
                           "A lost target comes back, each time with less left on the meter", view);
  Player& target = shop.add_target(scene, "returning");
  const std::optional<Ticks> by_sight = shop.tick_of(State::detected, view);
  Ticks gone = by_sight.value_or(Ticks{}) + one_tick;
  scene.last_tick = gone + ScenarioGenerator::patience;
  shop.show(scene, target, by_sight ? view : shop.views().back(),
            by_sight ? shop.start(view) : Ticks{}, gone);
  for (int round = 0; round < 3; ++round) {
    const std::optional<Ticks> lost = first_tick_in(policy, scene, State::lost, gone);
    if (!lost) return std::nullopt;
    const Ticks latest = std::min({*lost + shop.ticks(shop.archetype().memory.lost),
                                   std::max(*lost, gone + to_empty(shop)) + interval,
                                   *lost + ScenarioGenerator::patience});
    const Ticks back =
        interval * std::max(latest.count / interval.count, lost->count / interval.count + 1);
    scene.last_tick = back + ScenarioGenerator::patience;
    Scene staying = scene;
    shop.show(staying, staying.players[1], view, back, never_ticks);
    const std::optional<Ticks> found = first_tick_in(policy, staying, State::detected, back);
    if (!found || round == 2) {
      scene.last_tick = found.value_or(back + shop.ticks(seconds(2))) + interval;
      shop.show(scene, target, view, back, never_ticks);
      break;
    }
    gone = *found + one_tick;
    scene.last_tick = gone + ScenarioGenerator::patience;
    shop.show(scene, target, view, back, gone);
  }
  return scene;
}

void add_reacquisition(ScenarioGenerator& shop) {
  if (shop.archetype().release.delay == never) return;
  std::vector<Scene> candidates;
  for (const Placement& view : shop.views()) {
    if (view.sight == nullptr) continue;
    if (auto scene = plan_returns(shop, view)) candidates.push_back(std::move(*scene));
  }
  shop.offer(std::move(candidates),
             {{"reacquire", "threshold"}, {"reacquire", "delay"}, {"reacquire", "samples"}});
}

// More lines than a game with a small budget for each frame can test between two samples.
void add_crowd(ScenarioGenerator& shop) {
  const Placement& view = shop.views().front();
  if (view.sight == nullptr) return;
  const Ticks interval = shop.interval(view);
  const std::int64_t count =
      std::clamp<std::int64_t>(200 * interval.count / shop.rate().per_second, 24, 120);
  Scene scene = shop.stage("crowd", fmt::format("{} targets in view at once", count), view);
  scene.last_tick = shop.tick_of(State::detected, view).value_or(shop.start(view)) + interval;
  for (std::int64_t index = 0; index < count; ++index) {
    const Spot spot{whole_millimetres({view.distance.count - view.distance.count / 1000 * index})};
    shop.add_target(scene, fmt::format("t{:03}", index + 1)).jump(shop.start(view), spot);
  }
  shop.keep(std::move(scene));
}

}  // namespace

std::vector<Scene> suspicion_scenes(const ScenarioGenerator& shop) {
  const Archetype& archetype = shop.archetype();
  const Ticks memory = shop.wait(shop.ticks(archetype.memory.suspicious));
  const char* description =
      "A target is noticed once, and followed until it is due to be forgotten";
  std::vector<Scene> candidates;
  for (const Placement& view : shop.views()) {
    const std::optional<Ticks> noticed = shop.tick_of(State::suspicious, view);
    if (!noticed) continue;
    Scene scene = shop.stage("memory_suspicious", description, view);
    const Ticks gone = *noticed + one_tick;
    scene.last_tick = gone + shop.interval(view);
    shop.show(scene, shop.add_target(scene, "glimpsed"), view, shop.start(view), gone);
    if (first_tick_in(shop.policy(), scene, State::detected)) continue;
    scene.last_tick += memory + one_tick;
    candidates.push_back(std::move(scene));
  }
  for (const Ring& ring : archetype.hearing ? archetype.hearing->rings : std::vector<Ring>{}) {
    if (ring.acquires) continue;
    Scene& scene = candidates.emplace_back(shop.stage("memory_suspicious", description));
    shop.add_target(scene, "heard");
    const std::int64_t count =
        divide_up(archetype.meter.suspicious.count, std::max<std::int64_t>(1, ring.amount.count));
    scene.noises.push_back({.source = "heard",
                            .tick = one_tick,
                            .at = {whole_millimetres(ring.range).count},
                            .count = std::clamp<std::int64_t>(count, 1, thousand)});
    scene.last_tick = memory + Ticks{3};
    shop.aim_noises_at(scene, ring);
  }
  return candidates;
}

void add_memory_scenes(ScenarioGenerator& shop) {
  add_vanishing(shop);
  shop.offer(suspicion_scenes(shop), {{"memory", "suspicious"}});
  add_reacquisition(shop);
  add_crowd(shop);
}

}  // namespace sightline::inline cmd_certify
