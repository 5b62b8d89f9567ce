// Touch and damage, and the archetype's own body as others sense it.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/cone.hpp"
#include "harness/commands/certify/scenes/scene_families.hpp"

namespace sightline::inline cmd_certify {
namespace {

std::vector<BodyPoint> points_in_stance(const Body& body, const std::string& name) {
  if (const StanceId stance = body.find_stance(name).value_or(0); stance != 0) {
    const Stance& taken = body.stances[stance - 1];
    return taken.points.empty() ? std::vector{taken.eye_point()} : taken.points;
  }
  return body.visible_points();
}

// `body` is the archetype of the targets, or null.
SceneBuilder touch_scene(const ScenarioGenerator& toucher, const Archetype* body,
                         bool hides_points) {
  SceneBuilder scene =
      toucher.new_scene(body != nullptr ? "body_radius" : "touch",
                        "Targets just inside, on and just outside the reach of touch");
  scene.last_tick = {2};
  const Micrometres reach =
      toucher.archetype().body.radius + (body != nullptr ? body->body : Body{}).radius;
  for (const auto& [name, steps] : sides_of_an_edge) {
    const ActorId target = toucher.add_target(
        scene, name, {whole_millimetres(reach) + one_millimetre * steps, half_turn}, body);
    if (hides_points) scene.set_point_heights(target, {metres(1000)});
  }
  return scene;
}

// Two of the archetype, one with so many points boxed in that it is just not seen. A box is a
// millimetre wide, so a point that is anywhere else shows.
SceneBuilder points_scene(const ScenarioGenerator& watcher, const Placement& view,
                          const Archetype& body, const std::string& stance,
                          std::size_t first_boxed) {
  const std::vector<BodyPoint> points = points_in_stance(body.body, stance);
  SceneBuilder scene = watcher.new_scene(
      stance == standing_stance ? "body_points" : "body_points_" + stance,
      fmt::format("Small boxes hide just enough of the points of {}", body.name), view);
  scene.last_tick = watcher.start(view) + Ticks{2};
  scene.target_stance = stance;
  for (const auto& [name, distance] :
       {std::pair("boxed", view.distance), {"bare", view.distance - one_millimetre * 7}}) {
    const ActorId target = watcher.add_target(scene, name, watcher.away(), &body);
    scene.jump(target, watcher.start(view), {distance});
  }
  std::int64_t quota = view.sight->min_points;
  for (const StanceRule& rule : view.sight->by_stance) {
    if (rule.name == stance && rule.min_points != unstated) quota = rule.min_points;
  }
  const std::size_t needed = std::min<std::size_t>(quota, points.size());
  for (std::size_t boxed = 0; boxed <= points.size() - needed; ++boxed) {
    const std::size_t index = (first_boxed + boxed) % points.size();
    const BodyPoint& point = points[index];
    const Point at{view.distance.count + point.forward.count, point.up.count, point.right.count};
    // Off centre, so that the line does not meet the seam between a face's triangles.
    scene.walls.push_back({fmt::format("point_{}", index + 1), solid_layer(view.sight->ignores),
                           at - Point{500, 500, 300}, at + Point{500, 500, 700}});
  }
  return scene;
}

// Whether these scenes show the points: false, and none is kept, if the boxes do not decide.
bool keep_point_scenes(ScenarioGenerator& generator, const ScenarioGenerator& watcher,
                       const Placement& view, const std::string& stance) {
  const std::size_t count = points_in_stance(generator.archetype().body, stance).size();
  std::vector<SceneBuilder> scenes;
  for (std::size_t first = 0; first < count;
       first += scenes.back().walls.size() - (view.blinds ? 1 : 0)) {
    SceneBuilder scene = points_scene(watcher, view, generator.archetype(), stance, first);
    if (scene.last_tick > ScenarioGenerator::longest_wait) return false;
    const auto boxed = generator.history_of_target(scene, SceneBuilder::first_target);
    const auto bare = generator.history_of_target(scene, SceneBuilder::first_target + 1);
    if (!boxed || !bare || boxed->is_ever_seen() || !bare->is_ever_seen()) return false;
    scenes.push_back(std::move(scene));
  }
  for (SceneBuilder& scene : scenes)
    generator.keep(std::move(scene), {{"body", "eye"}, {"body", "stances", stance}});
  return true;
}

// The archetype stands ahead, or behind for a cone of over 180 degrees, and the watcher looks up or
// down until the cone's edge passes the point that decides. Keeps the pitch on either side of that.
bool keep_pitched_scenes(ScenarioGenerator& generator, const ScenarioGenerator& watcher,
                         const Placement& view, const std::string& stance, std::int64_t up) {
  const Millidegrees bearing =
      half_of(view.sight->fov) * 2 > half_turn ? half_turn : Millidegrees{};
  SceneBuilder level = watcher.new_scene(
      "body_heights",
      fmt::format("The edge of a cone passes a point of {}", generator.archetype().name),
      {view.sight, view.distance, bearing, view.blinds});
  level.last_tick = watcher.start(view) + Ticks{2};
  level.target_stance = stance;
  level.jump(watcher.add_target(level, "target", watcher.away(), &generator.archetype()),
             watcher.start(view), {view.distance});
  if (level.last_tick > ScenarioGenerator::longest_wait || !generator.playable(level)) return false;
  const auto pitched = [&](std::int64_t pitch) {
    SceneBuilder scene = level;
    scene.motion(SceneBuilder::npc).pitch.front().value = {pitch * up};
    return scene;
  };
  const auto sees = [&](std::int64_t pitch) {
    return generator.history_of_target(pitched(pitch), SceneBuilder::first_target)->is_ever_seen();
  };
  std::int64_t low = 0;
  std::int64_t high = 90'000;
  const bool sees_when_level = sees(low);
  if (sees(high) == sees_when_level) return false;
  while (high - low > 1) {
    const std::int64_t middle = (low + high) / 2;
    (sees(middle) == sees_when_level ? low : high) = middle;
  }
  generator.keep(pitched(low));
  generator.keep(pitched(high));
  return true;
}

// Where no box can hide a point: a cone's top and bottom each tell the height of one.
void add_body_heights(ScenarioGenerator& generator, const Stance& stance) {
  const std::vector<BodyPoint>& points = stance.points;
  std::size_t edges = 0;
  for (const Archetype& archetype : generator.policy().archetypes) {
    if (archetype.sights.empty() || edges > 0) continue;
    const ScenarioGenerator watcher(generator.policy(), archetype);
    for (const Placement& view : watcher.views()) {
      if (view.sight == nullptr || edges > 0) continue;
      for (const std::int64_t up : {1, -1}) {
        if (keep_pitched_scenes(generator, watcher, view, stance.name, up)) ++edges;
      }
      if (view.sight->point != unstated) edges = std::min<std::size_t>(edges, 1);
    }
  }
  const bool is_upright = std::all_of(points.begin(), points.end(), [](const BodyPoint& point) {
    return point.forward.count == 0 && point.right.count == 0;
  });
  if (edges >= points.size() && is_upright) return;
  generator.give_up(
      stance.name == standing_stance ? "body.points" : "body.stances." + stance.name + ".points",
      fmt::format("no sight of the policy can be stopped by covering single points{}",
                  edges > 0 ? ", and a cone's edges tell at most two heights" : ""));
}

void add_body_points(ScenarioGenerator& generator, const Stance& stance) {
  if (stance.points.empty() && !generator.archetype().sights.empty()) return;  // They show its eye.
  for (const Archetype& archetype : generator.policy().archetypes) {
    if (archetype.sights.empty()) continue;
    const ScenarioGenerator watcher(generator.policy(), archetype);
    for (const Placement& view : watcher.views()) {
      if (view.sight == nullptr || view.sight->los != LineOfSight::collision) continue;
      if (view.sight->point != unstated && stance.points.size() > 1)
        continue;  // It tells just one.
      const Placement afar{view.sight,
                           {range_along(*view.sight, view.sight->range).count / 10 * 9},
                           {},
                           view.blinds};
      if (keep_point_scenes(generator, watcher, view, stance.name) ||
          keep_point_scenes(generator, watcher, afar, stance.name))
        return;
    }
  }
  if (!stance.points.empty()) add_body_heights(generator, stance);
}

}  // namespace

void add_contact_scenes(ScenarioGenerator& generator) {
  const Archetype& archetype = generator.archetype();
  const std::vector<KeyPath> radius{{"body", "radius"}};
  if (archetype.touch) {
    generator.keep_best(
        {touch_scene(generator, nullptr, false), touch_scene(generator, nullptr, true)}, radius);
  } else {
    generator.keep(touch_scene(generator, nullptr, true));
    const auto& all = generator.policy().archetypes;
    const auto toucher =
        std::find_if(all.begin(), all.end(), [](const Archetype& other) { return other.touch; });
    if (toucher != all.end() && archetype.body.radius != Body{}.radius) {
      const ScenarioGenerator other(generator.policy(), *toucher);
      if (other.target_team()) generator.keep_best(touch_scene(other, &archetype, true), radius);
    }
  }
  add_body_points(generator,
                  {std::string(standing_stance), archetype.body.eye, archetype.body.points});
  for (const Stance& stance : archetype.body.stances) add_body_points(generator, stance);

  SceneBuilder scene = generator.new_scene("damage", "Damage from a target that no sense reaches");
  scene.last_tick = {3};
  generator.show(scene, generator.add_target(scene, "attacker"), generator.views().back(), one_tick,
                 {2});
  generator.keep(std::move(scene));
}

}  // namespace sightline::inline cmd_certify
