// The rings of hearing, and what stretches, shrinks and caps them.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/scenes/scene_families.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Each noise has its own source, which stays out of sight.
void add_edge(const ScenarioGenerator& generator, SceneBuilder& scene, Micrometres reach,
              Billionths loudness = {billion}) {
  scene.last_tick = {2};
  for (const auto& [name, steps] : sides_of_an_edge) {
    const Micrometres length = whole_millimetres(reach) + one_millimetre * steps;
    if (length.count < 0) continue;
    scene.add_noise(generator.add_target(scene, name), one_tick, {length.count}).first.loudness =
        loudness;
  }
}

void add_rings(ScenarioGenerator& generator, const HearingPolicy& hearing) {
  for (const Ring& ring : hearing.rings) {
    const std::string number = std::to_string(&ring - hearing.rings.data() + 1);
    SceneBuilder scene = generator.new_scene(
        "hearing_ring_" + number, "Noises just inside, on and just outside ring " + number);
    add_edge(generator, scene, ring.range);
    generator.aim_noises_at(scene, ring);
    generator.keep(std::move(scene), {{"hearing", "rings", number, "range"},
                                      {"hearing", "rings", number, "amount"},
                                      {"meter", "suspicious"}});
  }
  for (const auto& [topic, loudness] : {std::pair("loud", 2 * billion), {"quiet", billion / 2}}) {
    SceneBuilder scene = generator.new_scene(
        std::string("hearing_") + topic, fmt::format("The largest ring, for a {} noise", topic));
    add_edge(generator, scene, scaled(hearing.rings.back().range, {loudness}), {loudness});
    generator.aim_noises_at(scene, hearing.rings.back());
    generator.keep(std::move(scene));
  }
}

void add_walls(ScenarioGenerator& generator, const HearingPolicy& hearing) {
  const Micrometres range = hearing.rings.back().range;
  const auto through = [&](const std::string& layer, Micrometres reach) {
    SceneBuilder scene =
        generator.new_scene(layer == Box{}.layer ? "hearing_wall" : "hearing_wall_of_" + layer,
                            "The largest ring, through a wall on the layer " + layer);
    // A ring that a wall shrinks to nothing is tried a little way out.
    reach = std::max(reach, std::min(range, one_millimetre * 4));
    scene.walls.push_back(generator.wall_before(reach));
    scene.walls.back().layer = layer;
    // Where walls take nothing, only a door shows that a layer is ignored.
    if (hearing.muffle == factor_one && lists(hearing.ignores, layer)) {
      Box& door = scene.walls.back();
      door.max.y += 2 * million;
      scene.scenario.volumes.push_back(
          {.volume = {VolumeKind::door, door.min, door.max, layer, {billion / 2}, {}, door.name},
           .object = 0});
    }
    add_edge(generator, scene, reach);
    generator.aim_noises_at(scene, hearing.rings.back());
    generator.keep(std::move(scene), {{"hearing", "muffle"}, {"hearing", "ignores"}});
  };
  through(solid_layer(hearing.ignores), scaled(range, hearing.muffle));
  for (const std::string& layer : hearing.ignores) through(layer, range);
}

// Halfway to a noise on the floor, the line from the eye is at half the eye's height.
void add_low_walls(ScenarioGenerator& generator, const HearingPolicy& hearing) {
  constexpr std::int64_t margin = 100;  // Less than a millimetre at the eye moves the line.
  const std::int64_t range = just_within(hearing.rings.back().range).count;
  const std::int64_t eye = generator.archetype().body.eye.count;
  if (hearing.muffle.count == billion || range == 0 || eye <= 0) return;
  SceneBuilder scene = generator.new_scene(
      "hearing_low_wall", "Noises behind walls that just cut, and just miss, the line to the eye");
  scene.last_tick = {2};
  for (const auto& [name, side] : {std::pair("muffled", 1), {"clear", -1}}) {
    const std::int64_t near = side * range * 9 / 20;
    const std::int64_t far = side * range / 2;
    scene.walls.push_back({std::string(name) + "_wall",
                           solid_layer(hearing.ignores),
                           {std::min(near, far), -million, -million},
                           {std::max(near, far), eye / 2 + side * margin, million}});
    scene.add_noise(generator.add_target(scene, name), one_tick, {side * range});
  }
  generator.aim_noises_at(scene, hearing.rings.back());
  generator.keep_best(std::move(scene), {{"body", "eye"}});
}

void add_footsteps(ScenarioGenerator& generator, const HearingPolicy& hearing) {
  constexpr std::int64_t most_steps = 30;
  std::vector<SceneBuilder> candidates;
  for (auto ring = hearing.rings.rbegin(); ring != hearing.rings.rend(); ++ring) {
    if (ring->acquires || ring->amount.count == 0) continue;
    SceneBuilder& scene = candidates.emplace_back(generator.new_scene(
        "hearing_cap", "A noise on every tick, until the meter can rise no more"));
    const ActorId source = generator.add_target(scene, "stamping");
    const std::int64_t needed = hearing.cap.count / ring->amount.count + 2;
    const std::int64_t steps = std::min(needed, most_steps);
    for (Ticks tick = one_tick; tick.count <= steps; tick += one_tick) {
      scene.add_noise(source, tick, {just_within(ring->range).count}, divide_up(needed, steps));
    }
    scene.last_tick = {steps + 2};
    generator.aim_noises_at(scene, *ring);
  }
  generator.keep_best(std::move(candidates), {{"hearing", "cap"}, {"meter", "suspicious"}});
}

void add_overhead(ScenarioGenerator& generator, const HearingPolicy& hearing) {
  constexpr Micrometres lift = metres(3);
  SceneBuilder scene =
      generator.new_scene("hearing_overhead", "A noise in range that no walk leads to");
  scene.last_tick = {2};
  const std::int64_t range = std::max(hearing.rings.back().range.count, million / 10);
  scene.add_noise(generator.add_target(scene, "aloft"), one_tick, raised({}, lift))
      .first.loudness = {(lift.count / range + 1) * billion};
  generator.aim_noises_at(scene, hearing.rings.back());
  generator.keep(std::move(scene));
}

// Noises at the ring's edge, of this kind and in this alertness.
SceneBuilder noise_scene(const ScenarioGenerator& generator, const std::string& topic,
                         const Ring& ring, const std::string& kind, State alertness) {
  SceneBuilder scene = generator.new_scene(
      "hearing_ring_" + topic,
      fmt::format("Noises of {} at a ring's edge, while the observer's alertness is {}",
                  kind.empty() ? "no kind" : "the kind " + kind, word(alertness)));
  scene.last_tick = {2};
  scene.add_noise(generator.add_target(scene, "inside"), one_tick, {just_within(ring.range).count});
  scene.add_noise(generator.add_target(scene, "on_edge"), one_tick,
                  {whole_millimetres(ring.range).count});
  generator.set_noises(scene, kind, alertness);
  return scene;
}

// A heard position is remembered only of a target that is suspected, which damage can see to.
void add_scatter(ScenarioGenerator& generator, const Ring& ring, const std::string& number) {
  std::vector<SceneBuilder> candidates;
  for (const State alertness : ring.when) {
    SceneBuilder scene = noise_scene(generator, number + "_scatter", ring,
                                     ring.kinds.empty() ? "" : ring.kinds.front(), alertness);
    scene.scenario.seed = 2026;
    RepeatedNoise next = scene.scenario.noises.front();
    const Ticks first = generator.ticks(next.first.time);
    next.first.time = scene.time_of(first + one_tick);
    scene.scenario.noises.push_back(next);
    scene.last_tick += one_tick;
    candidates.push_back(scene);
    scene.add_hit(next.first.source, first).hidden = true;
    candidates.push_back(std::move(scene));
  }
  generator.keep_best(std::move(candidates), {{"hearing", "rings", number, "scatter"}});
}

}  // namespace

void add_ring_choice_scenes(ScenarioGenerator& generator) {
  constexpr std::size_t most_kinds = 32;
  if (!generator.archetype().hearing) return;
  const std::vector<Ring>& rings = generator.archetype().hearing->rings;
  std::vector<std::string> all_kinds = generator.policy().noise_kinds();
  all_kinds.resize(std::min(all_kinds.size(), most_kinds));
  for (const Ring& ring : rings) {
    const std::string number = std::to_string(&ring - rings.data() + 1);
    const KeyPath key{"hearing", "rings", number};
    std::set<std::string> kinds(all_kinds.begin(), all_kinds.end());
    kinds.insert(ring.kinds.begin(), ring.kinds.end());
    if (!kinds.empty()) kinds.insert("");
    for (const std::string& kind : kinds) {
      generator.keep(noise_scene(generator, number + "_kinds_" + (kind.empty() ? "none" : kind),
                                 ring, kind, generator.alertness_for(ring)),
                     {below(key, "kinds")});
    }
    for (const State alertness : every_state) {
      if (holds_always(ring.when)) break;
      generator.keep(noise_scene(generator, fmt::format("{}_when_{}", number, word(alertness)),
                                 ring, ring.kinds.empty() ? "" : ring.kinds.front(), alertness),
                     {below(key, "when"), below(key, "range"), below(key, "amount")});
    }
    if (ring.scatter.count > 0) add_scatter(generator, ring, number);
  }
}

void add_hearing_scenes(ScenarioGenerator& generator) {
  const std::optional<HearingPolicy>& hearing = generator.archetype().hearing;
  if (!hearing) return;
  add_rings(generator, *hearing);
  add_walls(generator, *hearing);
  add_low_walls(generator, *hearing);
  add_footsteps(generator, *hearing);
  add_overhead(generator, *hearing);
  add_detour_scenes(generator, *hearing);
}

}  // namespace sightline::inline cmd_certify
