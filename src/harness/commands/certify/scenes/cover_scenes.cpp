// What blocks a sight: walls, low cover, layers, the navmesh, and too few points showing.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::int64_t most_points = 256;

Scene stage_look(const ScenarioGenerator& shop, const Placement& view, const std::string& topic,
                 const std::string& description) {
  Scene scene = shop.stage(sight_topic(view, topic),
                           fmt::format("Sight {}, and {}", view.sight->name, description), view);
  const Ticks to_detected = shop.timing().to_detected(*view.sight);
  scene.last_tick = shop.start(view) + std::min(to_detected, shop.ticks(seconds(5))) + one_tick;
  return scene;
}

void add_figure(const ScenarioGenerator& shop, const Placement& view, Scene& scene,
                const std::string& name, const std::vector<Micrometres>& heights) {
  Player& target = shop.add_target(scene, name);
  target.points.clear();
  for (const Micrometres height : heights) target.points.push_back({.up = height});
  shop.show(scene, target, view, shop.start(view), never_ticks);
}

void add_low_cover(ScenarioGenerator& shop, const Placement& view) {
  const Micrometres eye = shop.archetype().body.eye;
  Scene scene = stage_look(shop, view, "low_cover", "a wall that ends just below the eye");
  // The line to a point drops half as far by the wall.
  scene.walls.push_back(shop.wall_before(view.distance, eye - Micrometres{500}));
  add_figure(shop, view, scene, "standing", {eye});
  add_figure(shop, view, scene, "ducking", {eye - one_millimetre * 2});
  shop.keep(std::move(scene), {{"body", "eye"}});
}

void add_walls(ScenarioGenerator& shop, const Placement& view) {
  std::vector<std::string> layers = view.sight->ignores;
  layers.push_back(solid_layer(layers));
  for (const std::string& layer : layers) {
    Scene scene = stage_look(shop, view, layer == Wall{}.layer ? "wall" : "wall_of_" + layer,
                             "a target behind a wall on the layer " + layer);
    scene.walls.push_back(shop.wall_before(view.distance));
    scene.walls.back().layer = layer;
    add_figure(shop, view, scene, "behind", {shop.archetype().body.eye});
    shop.keep(std::move(scene), {sight_key(view, "ignores")});
  }
}

// A sight that no wall stops has a use for `ignores` only in smoke.
void add_smoke(ScenarioGenerator& shop, const Placement& view) {
  std::vector<std::string> layers = view.sight->ignores;
  layers.push_back(solid_layer(layers));
  for (const std::string& layer : layers) {
    Scene scene =
        stage_look(shop, view, "smoke_of_" + layer, "a target behind smoke on the layer " + layer);
    scene.smoke.push_back(shop.wall_before(view.distance));
    scene.smoke.back().name = "smoke";
    scene.smoke.back().layer = layer;
    add_figure(shop, view, scene, "behind", {shop.archetype().body.eye});
    shop.keep(std::move(scene), {sight_key(view, "ignores")});
  }
}

void add_off_navmesh(ScenarioGenerator& shop, const Placement& view) {
  constexpr Micrometres lift = metres(3);
  Scene scene =
      stage_look(shop, view, "off_navmesh", "a target in view whose feet are off the navmesh");
  Player& target = shop.add_target(scene, "aloft");
  target.points = {{.up = shop.archetype().body.eye - lift}};
  shop.show_at(scene, target, view, {view.distance, {}, raised({}, lift)}, shop.start(view),
               never_ticks);
  shop.keep(std::move(scene));
}

// Bodies by name, each with whether each of its points shows.
using Figures = std::vector<std::pair<std::string, std::vector<bool>>>;

// Points are hidden behind a wall, or else by lying far overhead.
std::vector<Scene> stage_figures(const ScenarioGenerator& shop, const Placement& view,
                                 const Scene& bare, const Figures& figures) {
  const Micrometres eye = shop.archetype().body.eye;
  std::vector<Scene> candidates;
  for (const Micrometres hidden : {eye - metres(1), metres(1000)}) {
    Scene& scene = candidates.emplace_back(bare);
    if (hidden < eye) {
      scene.walls.push_back(shop.wall_before(view.distance, eye - one_millimetre));
      scene.walls.back().layer = solid_layer(view.sight->ignores);
    }
    for (const auto& [name, showing] : figures) {
      std::vector<Micrometres> heights;
      for (const bool shows : showing) heights.push_back(shows ? eye : hidden);
      add_figure(shop, view, scene, name, heights);
    }
  }
  return candidates;
}

// `rule` is the stance's, or null.
void add_min_points(ScenarioGenerator& shop, const Placement& view, const StanceRule* rule) {
  const bool is_own = rule != nullptr && rule->min_points != unstated;
  const std::int64_t needed =
      std::min(is_own ? rule->min_points : view.sight->min_points, most_points);
  Scene scene = stage_look(shop, view, rule != nullptr ? "min_points_" + rule->name : "min_points",
                           "bodies that show just enough points, and too few");
  scene.stance = rule != nullptr ? rule->name : unlisted_stance(*view.sight);
  Figures figures;
  for (const auto& [name, showing] : {std::pair("enough", needed), {"too_few", needed - 1}}) {
    std::vector<bool> shows(std::min(needed + 1, most_points));
    std::fill(shows.end() - showing, shows.end(), true);
    figures.emplace_back(name, shows);
  }
  shop.offer(stage_figures(shop, view, scene, figures),
             {is_own ? KeyPath{"sight", view.sight->name, "by_stance", rule->name, "min_points"}
                     : sight_key(view, "min_points")});
}

void add_chosen_point(ScenarioGenerator& shop, const Placement& view) {
  const std::int64_t chosen = std::min(view.sight->point, most_points);
  std::vector<bool> alone(std::min(chosen + 1, most_points));
  alone[chosen - 1] = true;
  std::vector<bool> others = alone;
  others.flip();
  Figures figures{{"only_that_point", alone}, {"all_but_that_point", others}};
  if (chosen > 2) figures.push_back({"last_of_too_few", {false, true}});
  shop.cover(stage_figures(shop, view,
                           stage_look(shop, view, "point", "bodies that show and hide its point"),
                           figures),
             {sight_key(view, "point")});
}

}  // namespace

void add_cover_scenes(ScenarioGenerator& shop, const Placement& view) {
  add_low_cover(shop, view);
  add_walls(shop, view);
  const SightPolicy& sight = *view.sight;
  if (sight.los != LineOfSight::collision && !sight.ignores.empty()) add_smoke(shop, view);
  if (sight.point != unstated) {
    add_chosen_point(shop, view);
  } else {
    add_min_points(shop, view, nullptr);
    for (const StanceRule& rule : sight.by_stance) add_min_points(shop, view, &rule);
  }
  if (shop.archetype().needs_navmesh()) add_off_navmesh(shop, view);
}

}  // namespace sightline::inline cmd_certify
