// Noises over a navmesh that have a door or a link on their way.
#include <string>
#include <utility>

#include "harness/commands/certify/generator/scenario_edits.hpp"
#include "harness/commands/certify/generator/scene_level.hpp"
#include "harness/commands/certify/scenes/scene_families.hpp"

namespace sightline::inline cmd_certify {
namespace {

// The lengths of paths stay well away from this, since games differ in how near they pass a door.
constexpr Micrometres detour_reach = metres(8);

void add_door_scene(ScenarioGenerator& generator, const HearingPolicy& hearing, Billionths loudness,
                    const std::string& topic, const std::string& description,
                    std::pair<Micrometres, Billionths> half_width_and_muffle) {
  const auto [half_width, muffle] = half_width_and_muffle;
  SceneBuilder scene = generator.new_scene(topic, description);
  scene.last_tick = {2};
  Box door = generator.wall_before(metres(4));
  door.layer = solid_layer(hearing.ignores);
  door.min.z = -half_width.count;
  door.max = {door.max.x, door.max.y + 2 * million, half_width.count};
  scene.walls.push_back(door);
  scene.scenario.volumes.push_back(
      {.volume = {VolumeKind::door, door.min, door.max, door.layer, muffle, {}, door.name},
       .object = 0});
  scene.add_noise(generator.add_target(scene, "behind"), one_tick, {4 * million}).first.loudness =
      loudness;
  generator.aim_noises_at(scene, hearing.rings.back());
  generator.keep(std::move(scene));
}

// Both noises are within reach in a straight line, and by the ladder only the first.
void add_ladder_scene(ScenarioGenerator& generator, const HearingPolicy& hearing,
                      Billionths loudness) {
  SceneBuilder scene = generator.new_scene("hearing_link", "Noises on a deck that a link leads to");
  scene.last_tick = {2};
  scene.links = {{"ladder", {million}, raised({million}, deck_height)}};
  for (const auto& [name, x] : {std::pair("near_the_link", 2), {"far_from_it", -6}}) {
    scene.add_noise(generator.add_target(scene, name), one_tick, raised({x * million}, deck_height))
        .first.loudness = loudness;
  }
  generator.aim_noises_at(scene, hearing.rings.back());
  generator.keep(std::move(scene));
}

}  // namespace

void add_detour_scenes(ScenarioGenerator& generator, const HearingPolicy& hearing) {
  // A door or the deck is a wall too.
  const Micrometres range = scaled(hearing.rings.back().range, hearing.muffle);
  if (hearing.propagation != Propagation::navmesh || range * thousand < detour_reach) return;
  const Billionths loudness{detour_reach.count * billion / range.count};
  add_door_scene(generator, hearing, loudness, "hearing_round_a_door",
                 "A noise that comes round a narrow door which muffles it",
                 {metres(1), {billion / 10}});
  add_door_scene(generator, hearing, loudness, "hearing_through_a_door",
                 "A noise that comes through a thin door, as it is too far round",
                 {metres(6), {billion * 4 / 5}});
  add_door_scene(generator, hearing, loudness, "hearing_shut_out",
                 "A noise that comes neither through a door nor round it",
                 {metres(6), {billion / 10}});
  add_ladder_scene(generator, hearing, loudness);
}

}  // namespace sightline::inline cmd_certify
