// What blocks a sight: walls, low cover, layers, the navmesh, and too few points showing.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/scenes/scene_families.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::int64_t most_points = 256;

SceneBuilder look_scene(const ScenarioGenerator& generator, const Placement& view,
                        const std::string& topic, const std::string& description) {
  SceneBuilder scene =
      generator.new_scene(sight_topic(view, topic),
                          fmt::format("Sight {}, and {}", view.sight->name, description), view);
  const Ticks to_detected = generator.timing().to_detected(*view.sight);
  scene.last_tick =
      generator.start(view) + std::min(to_detected, generator.ticks(seconds(5))) + one_tick;
  return scene;
}

void add_body(const ScenarioGenerator& generator, const Placement& view, SceneBuilder& scene,
              const std::string& name, const std::vector<Micrometres>& heights) {
  const ActorId target = generator.add_target(scene, name);
  scene.set_point_heights(target, heights);
  generator.show(scene, target, view, generator.start(view), never_ticks);
}

void add_low_cover(ScenarioGenerator& generator, const Placement& view) {
  const Micrometres eye = generator.archetype().body.eye;
  SceneBuilder scene =
      look_scene(generator, view, "low_cover", "a wall that ends just below the eye");
  // The line to a point drops half as far by the wall.
  scene.walls.push_back(generator.wall_before(view.distance, eye - Micrometres{500}));
  add_body(generator, view, scene, "standing", {eye});
  add_body(generator, view, scene, "ducking", {eye - one_millimetre * 2});
  generator.keep(std::move(scene), {{"body", "eye"}});
}

void add_walls(ScenarioGenerator& generator, const Placement& view) {
  std::vector<std::string> layers = view.sight->ignores;
  layers.push_back(solid_layer(layers));
  for (const std::string& layer : layers) {
    SceneBuilder scene =
        look_scene(generator, view, layer == Box{}.layer ? "wall" : "wall_of_" + layer,
                   "a target behind a wall on the layer " + layer);
    scene.walls.push_back(generator.wall_before(view.distance));
    scene.walls.back().layer = layer;
    add_body(generator, view, scene, "behind", {generator.archetype().body.eye});
    generator.keep(std::move(scene), {sight_key(view, "ignores")});
  }
}

// A sight that no wall stops has a use for `ignores` only in smoke.
void add_smoke(ScenarioGenerator& generator, const Placement& view) {
  std::vector<std::string> layers = view.sight->ignores;
  layers.push_back(solid_layer(layers));
  for (const std::string& layer : layers) {
    SceneBuilder scene = look_scene(generator, view, "smoke_of_" + layer,
                                    "a target behind smoke on the layer " + layer);
    const Box cloud = generator.wall_before(view.distance);
    scene.scenario.volumes.push_back({{.kind = VolumeKind::smoke,
                                       .min = cloud.min,
                                       .max = cloud.max,
                                       .layer = layer,
                                       .name = "smoke"}});
    add_body(generator, view, scene, "behind", {generator.archetype().body.eye});
    generator.keep(std::move(scene), {sight_key(view, "ignores")});
  }
}

void add_off_navmesh(ScenarioGenerator& generator, const Placement& view) {
  constexpr Micrometres lift = metres(3);
  SceneBuilder scene =
      look_scene(generator, view, "off_navmesh", "a target in view whose feet are off the navmesh");
  const ActorId target = generator.add_target(scene, "aloft");
  scene.set_point_heights(target, {generator.archetype().body.eye - lift});
  generator.show_at(scene, target, view, {view.distance, {}, lift}, generator.start(view),
                    never_ticks);
  generator.keep(std::move(scene));
}

// Bodies by name, each with whether each of its points shows.
using Bodies = std::vector<std::pair<std::string, std::vector<bool>>>;

// Points are hidden behind a wall, or else by lying far overhead.
std::vector<SceneBuilder> hidden_point_scenes(const ScenarioGenerator& generator,
                                              const Placement& view, const SceneBuilder& bare,
                                              const Bodies& bodies) {
  const Micrometres eye = generator.archetype().body.eye;
  std::vector<SceneBuilder> candidates;
  for (const Micrometres hidden : {eye - metres(1), metres(1000)}) {
    SceneBuilder& scene = candidates.emplace_back(bare);
    if (hidden < eye) {
      scene.walls.push_back(generator.wall_before(view.distance, eye - one_millimetre));
      scene.walls.back().layer = solid_layer(view.sight->ignores);
    }
    for (const auto& [name, showing] : bodies) {
      std::vector<Micrometres> heights;
      for (const bool shows : showing) heights.push_back(shows ? eye : hidden);
      add_body(generator, view, scene, name, heights);
    }
  }
  return candidates;
}

// `rule` is the stance's, or null.
void add_min_points(ScenarioGenerator& generator, const Placement& view, const StanceRule* rule) {
  const bool is_own = rule != nullptr && rule->min_points != unstated;
  const std::int64_t needed =
      std::min(is_own ? rule->min_points : view.sight->min_points, most_points);
  SceneBuilder scene =
      look_scene(generator, view, rule != nullptr ? "min_points_" + rule->name : "min_points",
                 "bodies that show just enough points, and too few");
  scene.target_stance = rule != nullptr ? rule->name : unlisted_stance(*view.sight);
  Bodies bodies;
  for (const auto& [name, showing] : {std::pair("enough", needed), {"too_few", needed - 1}}) {
    std::vector<bool> shows(std::min(needed + 1, most_points));
    std::fill(shows.end() - showing, shows.end(), true);
    bodies.emplace_back(name, shows);
  }
  generator.keep_best(
      hidden_point_scenes(generator, view, scene, bodies),
      {is_own ? KeyPath{"sight", view.sight->name, "by_stance", rule->name, "min_points"}
              : sight_key(view, "min_points")});
}

void add_chosen_point(ScenarioGenerator& generator, const Placement& view) {
  const std::int64_t chosen = std::min(view.sight->point, most_points);
  std::vector<bool> alone(std::min(chosen + 1, most_points));
  alone[chosen - 1] = true;
  std::vector<bool> others = alone;
  others.flip();
  Bodies bodies{{"only_that_point", alone}, {"all_but_that_point", others}};
  if (chosen > 2) bodies.push_back({"last_of_too_few", {false, true}});
  generator.keep_each_new(
      hidden_point_scenes(
          generator, view,
          look_scene(generator, view, "point", "bodies that show and hide its point"), bodies),
      {sight_key(view, "point")});
}

}  // namespace

void add_cover_scenes(ScenarioGenerator& generator, const Placement& view) {
  add_low_cover(generator, view);
  add_walls(generator, view);
  const SightPolicy& sight = *view.sight;
  if (sight.los != LineOfSight::collision && !sight.ignores.empty()) add_smoke(generator, view);
  if (sight.point != unstated) {
    add_chosen_point(generator, view);
  } else {
    add_min_points(generator, view, nullptr);
    for (const StanceRule& rule : sight.by_stance) add_min_points(generator, view, &rule);
  }
  if (generator.archetype().needs_navmesh()) add_off_navmesh(generator, view);
}

}  // namespace sightline::inline cmd_certify
