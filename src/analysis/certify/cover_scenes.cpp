// What blocks a sight: walls, low cover, layers, the navmesh, and too few points showing.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/certify/workshop.hpp"

namespace sightline {
namespace {

Scene stage_look(const Workshop& shop, const Vantage& view, const std::string& topic,
                 const std::string& description) {
  Scene scene = shop.stage(sight_topic(view, topic),
                           fmt::format("Sight {}, and {}", view.sight->name, description), view);
  const Ticks to_detected = shop.timing().to_detected(*view.sight);
  scene.last_tick = shop.start(view) + std::min(to_detected, shop.ticks(seconds(5))) + one_tick;
  return scene;
}

void add_figure(const Workshop& shop, const Vantage& view, Scene& scene, const std::string& name,
                const std::vector<Micrometres>& heights) {
  Player& target = shop.add_target(scene, name);
  target.points.clear();
  for (const Micrometres height : heights) target.points.push_back({.up = height});
  shop.show(scene, target, view, shop.start(view), never_ticks);
}

void add_low_cover(Workshop& shop, const Vantage& view) {
  const Micrometres eye = shop.archetype().body.eye;
  Scene scene = stage_look(shop, view, "low_cover", "a wall that ends just below the eye");
  // The line to a point drops half as far by the wall.
  scene.walls.push_back(shop.wall_before(view.distance, eye - Micrometres{500}));
  add_figure(shop, view, scene, "standing", {eye});
  add_figure(shop, view, scene, "ducking", {eye - one_millimetre * 2});
  shop.keep(std::move(scene), {{"body", "eye"}});
}

void add_walls(Workshop& shop, const Vantage& view) {
  std::vector<std::string> layers = view.sight->ignores;
  layers.push_back(solid_layer(layers));
  for (const std::string& layer : layers) {
    Scene scene = stage_look(shop, view, layer == Wall{}.layer ? "wall" : "wall_of_" + layer,
                             "a target behind a wall on the layer " + layer);
    scene.walls.push_back(shop.wall_before(view.distance));
    scene.walls.back().layer = layer;
    add_figure(shop, view, scene, "behind", {shop.archetype().body.eye});
    shop.keep(std::move(scene));
  }
}

void add_off_navmesh(Workshop& shop, const Vantage& view) {
  constexpr Micrometres lift = metres(3);
  Scene scene =
      stage_look(shop, view, "off_navmesh", "a target in view whose feet are off the navmesh");
  Player& target = shop.add_target(scene, "aloft");
  target.points = {{.up = shop.archetype().body.eye - lift}};
  shop.show_at(scene, target, view, {view.distance, {}, raised({}, lift)}, shop.start(view),
               never_ticks);
  shop.keep(std::move(scene));
}

void add_min_points(Workshop& shop, const Vantage& view) {
  constexpr std::int64_t most_points = 256;
  const std::int64_t needed = std::min(view.sight->min_points, most_points);
  const Micrometres eye = shop.archetype().body.eye;
  std::vector<Scene> candidates;
  // Points are hidden behind a wall, or else by lying far overhead.
  for (const Micrometres hidden : {eye - metres(1), metres(1000)}) {
    Scene& scene = candidates.emplace_back(
        stage_look(shop, view, "min_points", "bodies that show just enough points, and too few"));
    if (hidden < eye) {
      scene.walls.push_back(shop.wall_before(view.distance, eye - one_millimetre));
      scene.walls.back().layer = solid_layer(view.sight->ignores);
    }
    for (const auto& [name, showing] : {std::pair("enough", needed), {"too_few", needed - 1}}) {
      std::vector<Micrometres> heights(std::min(needed + 1, most_points), hidden);
      std::fill(heights.end() - showing, heights.end(), eye);
      add_figure(shop, view, scene, name, heights);
    }
  }
  shop.offer(std::move(candidates), {sight_key(view, "min_points")});
}

}  // namespace

void add_cover_scenes(Workshop& shop, const Vantage& view) {
  add_low_cover(shop, view);
  add_walls(shop, view);
  add_min_points(shop, view);
  if (shop.archetype().needs_navmesh()) add_off_navmesh(shop, view);
}

}  // namespace sightline
