// The rings of hearing, and what stretches, shrinks and caps them.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Each noise has its own source, which stays out of sight.
void add_edge(const ScenarioGenerator& shop, Scene& scene, Micrometres reach,
              Billionths loudness = {billion}) {
  scene.last_tick = {2};
  for (const auto& [name, steps] : sides_of_an_edge) {
    const Micrometres length = whole_millimetres(reach) + one_millimetre * steps;
    if (length.count < 0) continue;
    shop.add_target(scene, name);
    scene.noises.push_back({name, one_tick, {length.count}, loudness});
  }
}

void add_rings(ScenarioGenerator& shop, const HearingPolicy& hearing) {
  for (const Ring& ring : hearing.rings) {
    const std::string number = std::to_string(&ring - hearing.rings.data() + 1);
    Scene scene = shop.stage("hearing_ring_" + number,
                             "Noises just inside, on and just outside ring " + number);
    scene.facings = several_facings();
    add_edge(shop, scene, ring.range);
    shop.aim_noises_at(scene, ring);
    shop.keep(std::move(scene), {{"hearing", "rings", number, "range"},
                                 {"hearing", "rings", number, "amount"},
                                 {"meter", "suspicious"}});
  }
  for (const auto& [topic, loudness] : {std::pair("loud", 2 * billion), {"quiet", billion / 2}}) {
    Scene scene = shop.stage(std::string("hearing_") + topic,
                             fmt::format("The largest ring, for a {} noise", topic));
    add_edge(shop, scene, scaled(hearing.rings.back().range, {loudness}), {loudness});
    shop.aim_noises_at(scene, hearing.rings.back());
    shop.keep(std::move(scene));
  }
}

void add_walls(ScenarioGenerator& shop, const HearingPolicy& hearing) {
  const Micrometres range = hearing.rings.back().range;
  const auto through = [&](const std::string& layer, Micrometres reach) {
    Scene scene = shop.stage(layer == Wall{}.layer ? "hearing_wall" : "hearing_wall_of_" + layer,
                             "The largest ring, through a wall on the layer " + layer);
    // A ring that a wall shrinks to nothing is tried a little way out.
    reach = std::max(reach, std::min(range, one_millimetre * 4));
    scene.walls.push_back(shop.wall_before(reach));
    scene.walls.back().layer = layer;
    // Where walls take nothing, only a door shows that a layer is ignored.
    if (hearing.muffle == factor_one && lists(hearing.ignores, layer)) {
      scene.walls.back().muffle = {billion / 2};
      scene.walls.back().max.y += 2 * million;
    }
    add_edge(shop, scene, reach);
    shop.aim_noises_at(scene, hearing.rings.back());
    shop.keep(std::move(scene), {{"hearing", "muffle"}, {"hearing", "ignores"}});
  };
  through(solid_layer(hearing.ignores), scaled(range, hearing.muffle));
  for (const std::string& layer : hearing.ignores) through(layer, range);
}

// Halfway to a noise on the floor, the line from the eye is at half the eye's height.
void add_low_walls(ScenarioGenerator& shop, const HearingPolicy& hearing) {
  constexpr std::int64_t margin = 100;  // Less than a millimetre at the eye moves the line.
  const std::int64_t range = whole_millimetres(hearing.rings.back().range).count;
  const std::int64_t eye = shop.archetype().body.eye.count;
  if (hearing.muffle.count == billion || range == 0 || eye <= 0) return;
  Scene scene = shop.stage("hearing_low_wall",
                           "Noises behind walls that just cut, and just miss, the line to the eye");
  scene.last_tick = {2};
  for (const auto& [name, side] : {std::pair("muffled", 1), {"clear", -1}}) {
    const std::int64_t near = side * range * 9 / 20;
    const std::int64_t far = side * range / 2;
    scene.walls.push_back({std::string(name) + "_wall",
                           {std::min(near, far), -million, -million},
                           {std::max(near, far), eye / 2 + side * margin, million},
                           solid_layer(hearing.ignores)});
    shop.add_target(scene, name);
    scene.noises.push_back({name, one_tick, {side * range}});
  }
  shop.aim_noises_at(scene, hearing.rings.back());
  shop.offer(std::move(scene), {{"body", "eye"}});
}

void add_footsteps(ScenarioGenerator& shop, const HearingPolicy& hearing) {
  constexpr std::int64_t most_steps = 30;
  std::vector<Scene> candidates;
  for (auto ring = hearing.rings.rbegin(); ring != hearing.rings.rend(); ++ring) {
    if (ring->acquires || ring->amount.count == 0) continue;
    Scene& scene = candidates.emplace_back(
        shop.stage("hearing_cap", "A noise on every tick, until the meter can rise no more"));
    shop.add_target(scene, "stamping");
    const std::int64_t needed = hearing.cap.count / ring->amount.count + 2;
    const std::int64_t steps = std::min(needed, most_steps);
    for (Ticks tick = one_tick; tick.count <= steps; tick += one_tick) {
      scene.noises.push_back({.source = "stamping",
                              .tick = tick,
                              .at = {whole_millimetres(ring->range).count},
                              .count = divide_up(needed, steps)});
    }
    scene.last_tick = {steps + 2};
    shop.aim_noises_at(scene, *ring);
  }
  shop.offer(std::move(candidates), {{"hearing", "cap"}, {"meter", "suspicious"}});
}

void add_overhead(ScenarioGenerator& shop, const HearingPolicy& hearing) {
  constexpr Micrometres lift = metres(3);
  Scene scene = shop.stage("hearing_overhead", "A noise in range that no walk leads to");
  scene.last_tick = {2};
  shop.add_target(scene, "aloft");
  const std::int64_t range = std::max(hearing.rings.back().range.count, million / 10);
  scene.noises.push_back(
      {"aloft", one_tick, raised({}, lift), {divide_up(lift.count, range) * billion}});
  shop.aim_noises_at(scene, hearing.rings.back());
  shop.keep(std::move(scene));
}

// One noise on the ring's edge, of this kind and in this mood.
Scene stage_noise(const ScenarioGenerator& shop, const std::string& topic, const Ring& ring,
                  const std::string& kind, State mood) {
  Scene scene =
      shop.stage("hearing_ring_" + topic,
                 fmt::format("A noise of {} on a ring's edge, while the observer's alertness is {}",
                             kind.empty() ? "no kind" : "the kind " + kind, word(mood)));
  scene.last_tick = {2};
  shop.add_target(scene, "noisy");
  scene.noises.push_back({"noisy", one_tick, {whole_millimetres(ring.range).count}});
  shop.set_noises(scene, kind, mood);
  return scene;
}

// A heard position is remembered only of a target that is suspected, which damage can see to.
void add_scatter(ScenarioGenerator& shop, const Ring& ring, const std::string& number) {
  std::vector<Scene> candidates;
  for (const State mood : ring.when) {
    Scene scene = stage_noise(shop, number + "_scatter", ring,
                              ring.kinds.empty() ? "" : ring.kinds.front(), mood);
    scene.seed = 2026;
    SceneNoise next = scene.noises.front();
    next.tick += one_tick;
    scene.noises.push_back(next);
    scene.last_tick += one_tick;
    candidates.push_back(scene);
    scene.blows.push_back({next.source, next.tick - one_tick, "npc", true});
    candidates.push_back(std::move(scene));
  }
  shop.offer(std::move(candidates), {{"hearing", "rings", number, "scatter"}});
}

}  // namespace

void add_ring_choice_scenes(ScenarioGenerator& shop) {
  constexpr std::size_t most_kinds = 32;
  if (!shop.archetype().hearing) return;
  const std::vector<Ring>& rings = shop.archetype().hearing->rings;
  std::vector<std::string> all_kinds = shop.policy().noise_kinds();
  all_kinds.resize(std::min(all_kinds.size(), most_kinds));
  for (const Ring& ring : rings) {
    const std::string number = std::to_string(&ring - rings.data() + 1);
    const KeyPath key{"hearing", "rings", number};
    std::set<std::string> kinds(all_kinds.begin(), all_kinds.end());
    kinds.insert(ring.kinds.begin(), ring.kinds.end());
    if (!kinds.empty()) kinds.insert("");
    for (const std::string& kind : kinds) {
      shop.keep(stage_noise(shop, number + "_kinds_" + (kind.empty() ? "none" : kind), ring, kind,
                            shop.mood_for(ring)),
                {below(key, "kinds")});
    }
    for (const State mood : every_state) {
      if (holds_always(ring.when)) break;
      shop.keep(stage_noise(shop, fmt::format("{}_when_{}", number, word(mood)), ring,
                            ring.kinds.empty() ? "" : ring.kinds.front(), mood),
                {below(key, "when"), below(key, "range"), below(key, "amount")});
    }
    if (ring.scatter.count > 0) add_scatter(shop, ring, number);
  }
}

void add_hearing_scenes(ScenarioGenerator& shop) {
  const std::optional<HearingPolicy>& hearing = shop.archetype().hearing;
  if (!hearing) return;
  add_rings(shop, *hearing);
  add_walls(shop, *hearing);
  add_low_walls(shop, *hearing);
  add_footsteps(shop, *hearing);
  add_overhead(shop, *hearing);
}

}  // namespace sightline::inline cmd_certify
