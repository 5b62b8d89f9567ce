// Touch and damage, and the archetype's own body as others sense it.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/certify/workshop.hpp"
#include "core/trigonometry.hpp"

namespace sightline {
namespace {

constexpr std::size_t most_points_tried = 16;

// `body` is the archetype of the targets, or null.
Scene stage_touch(const Workshop& toucher, const Archetype* body, bool hides_points) {
  Scene scene = toucher.stage(body != nullptr ? "body_radius" : "touch",
                              "Targets just inside, on and just outside the reach of touch");
  scene.facings = several_facings();
  scene.last_tick = {2};
  const Micrometres reach =
      toucher.archetype().body.radius + (body != nullptr ? body->body : Body{}).radius;
  for (const auto& [name, steps] : sides_of_an_edge) {
    Player& target = toucher.add_target(
        scene, name, {whole_millimetres(reach) + one_millimetre * steps, half_turn});
    target.archetype = body;
    if (hides_points) target.points = {{.up = metres(1000)}};
  }
  return scene;
}

// Four boxes that leave a gap of a millimetre round the level line from the eye along +X.
void add_peephole(Scene& scene, const Wall& wall, std::int64_t eye) {
  constexpr std::int64_t gap = 500;
  constexpr std::int64_t size = 20 * million;
  const std::int64_t near = wall.min.x;
  const std::int64_t far = wall.max.x;
  scene.walls.push_back({"above", {near, eye + gap, -size}, {far, eye + size, size}});
  scene.walls.push_back({"below", {near, eye - size, -size}, {far, eye - gap, size}});
  scene.walls.push_back({"left", {near, eye - gap, -size}, {far, eye + gap, -gap}});
  scene.walls.push_back({"right", {near, eye - gap, gap}, {far, eye + gap, size}});
}

// Turned by 45 degrees, a change in any of a point's three numbers takes it out of the peephole.
Scene stage_point(const Workshop& watcher, const Vantage& view, const Archetype& body,
                  std::size_t index) {
  constexpr Millidegrees facing{45'000};
  const BodyPoint point = body.body.visible_points()[index];
  const Micrometres eye = watcher.archetype().body.eye;
  Scene scene = watcher.stage(
      fmt::format("body_point_{}", index + 1),
      fmt::format("Point {} of {} alone shows through a peephole", index + 1, body.name), view);
  scene.last_tick = watcher.start(view) + Ticks{2};
  add_peephole(scene, watcher.wall_before(view.distance), eye.count);
  Player& target = watcher.add_target(scene, "peeping");
  target.archetype = &body;
  target.points.clear();
  target.facing = facing;
  const Point offset = turn(rotation(to_nanodegrees(facing)), point.forward, point.right);
  target.jump(watcher.start(view), {view.distance, {}, raised(Point{} - offset, eye - point.up)});
  return scene;
}

// A target in the air is neither on the navmesh nor surely off it, so those senses cannot be used.
bool can_watch_points(const Archetype& archetype) {
  return std::none_of(archetype.sights.begin(), archetype.sights.end(),
                      [](const SightPolicy& sight) { return sight.los == LineOfSight::navmesh; });
}

void add_body_points(Workshop& shop) {
  const Archetype& body = shop.archetype();
  if (body.body.points.empty() && !body.sights.empty()) return;  // Low cover shows its eye.
  for (const Archetype& archetype : shop.policy().archetypes) {
    if (archetype.sights.empty() || !can_watch_points(archetype) || !can_watch_points(body))
      continue;
    const Workshop watcher(shop.policy(), archetype);
    for (const Vantage& view : watcher.views()) {
      if (view.sight == nullptr || view.sight->los != LineOfSight::collision ||
          view.sight->min_points > 1) {
        continue;
      }
      const std::size_t count = std::min(body.body.visible_points().size(), most_points_tried);
      for (std::size_t index = 0; index < count; ++index) {
        shop.keep(stage_point(watcher, view, body, index), {{"body", "eye"}});
      }
      return;
    }
  }
  if (!body.body.points.empty()) {
    shop.give_up("body.points", "no sight tests collision for one point alone, without a navmesh");
  }
}

}  // namespace

void add_contact_scenes(Workshop& shop) {
  const Archetype& archetype = shop.archetype();
  const std::vector<KeyPath> radius{{"body", "radius"}};
  if (archetype.touch) {
    shop.offer({stage_touch(shop, nullptr, false), stage_touch(shop, nullptr, true)}, radius);
  } else {
    shop.keep(stage_touch(shop, nullptr, true));
    const auto& all = shop.policy().archetypes;
    const auto toucher =
        std::find_if(all.begin(), all.end(), [](const Archetype& other) { return other.touch; });
    if (toucher != all.end() && archetype.body.radius != Body{}.radius) {
      const Workshop other(shop.policy(), *toucher);
      if (other.target_team()) shop.offer(stage_touch(other, &archetype, true), radius);
    }
  }
  add_body_points(shop);

  Scene scene = shop.stage("damage", "Damage from a target that no sense reaches");
  scene.last_tick = {3};
  shop.show(scene, shop.add_target(scene, "attacker"), shop.views().back(), one_tick, {2});
  shop.keep(std::move(scene));
}

}  // namespace sightline
