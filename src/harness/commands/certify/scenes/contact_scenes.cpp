// Touch and damage, and the archetype's own body as others sense it.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {
namespace {

// `body` is the archetype of the targets, or null.
Scene stage_touch(const ScenarioGenerator& toucher, const Archetype* body, bool hides_points) {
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

// Two of the archetype, one with so many points boxed in that it is just not seen. A box is a
// millimetre wide, so a point that is anywhere else shows.
Scene stage_points(const ScenarioGenerator& watcher, const Placement& view, const Archetype& body,
                   const std::string& stance, std::size_t first_boxed) {
  const std::vector<BodyPoint> points = Player{.stance = stance}.body(&body).points;
  Scene scene = watcher.stage(
      stance == standing_stance ? "body_points" : "body_points_" + stance,
      fmt::format("Small boxes hide just enough of the points of {}", body.name), view);
  scene.last_tick = watcher.start(view) + Ticks{2};
  scene.stance = stance;
  for (const auto& [name, distance] :
       {std::pair("boxed", view.distance), {"bare", view.distance - one_millimetre * 7}}) {
    Player& target = watcher.add_target(scene, name);
    target.archetype = &body;
    target.points.clear();
    target.jump(watcher.start(view), {distance});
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
    const Point corner{500, 500, 500};
    scene.walls.push_back({fmt::format("point_{}", index + 1), at - corner, at + corner,
                           solid_layer(view.sight->ignores)});
  }
  return scene;
}

bool is_seen(const PairForecast& pair) {
  return std::any_of(pair.stretches.begin(), pair.stretches.end(),
                     [](const Stretch& stretch) { return stretch.visible; });
}

// Whether these scenes show the points: false, and none is kept, if the boxes do not decide.
bool keep_point_scenes(ScenarioGenerator& shop, const ScenarioGenerator& watcher,
                       const Placement& view, const std::string& stance) {
  const std::size_t count = Player{.stance = stance}.body(&shop.archetype()).points.size();
  std::vector<Scene> scenes;
  for (std::size_t first = 0; first < count;
       first += scenes.back().walls.size() - (view.blinds ? 1 : 0)) {
    Scene scene = stage_points(watcher, view, shop.archetype(), stance, first);
    if (!scene.fits_the_world(shop.rate()) || scene.last_tick > ScenarioGenerator::patience)
      return false;
    for (const PairForecast& pair : forecast(shop.policy(), scene).pairs) {
      if (pair.observer == "npc" && is_seen(pair) != (pair.target == "bare")) return false;
    }
    scenes.push_back(std::move(scene));
  }
  for (Scene& scene : scenes)
    shop.keep(std::move(scene), {{"body", "eye"}, {"body", "stances", stance}});
  return true;
}

// The archetype stands ahead, or behind for a cone of over 180 degrees, and the watcher looks up or
// down until the cone's edge passes the point that decides. Keeps the pitch on either side of that.
bool keep_pitched_scenes(ScenarioGenerator& shop, const ScenarioGenerator& watcher,
                         const Placement& view, const std::string& stance, std::int64_t up) {
  const Millidegrees bearing =
      half_of(view.sight->fov) * 2 > half_turn ? half_turn : Millidegrees{};
  Scene level = watcher.stage(
      "body_heights", fmt::format("The edge of a cone passes a point of {}", shop.archetype().name),
      {view.sight, view.distance, bearing, view.blinds});
  level.last_tick = watcher.start(view) + Ticks{2};
  level.stance = stance;
  Player& target = watcher.add_target(level, "target");
  target.archetype = &shop.archetype();
  target.points.clear();
  target.jump(watcher.start(view), {view.distance});
  if (!level.fits_the_world(shop.rate()) || level.last_tick > ScenarioGenerator::patience)
    return false;
  const auto pitched = [&](std::int64_t pitch) {
    Scene scene = level;
    scene.players.front().pitch = {pitch * up};
    return scene;
  };
  const auto sees = [&](std::int64_t pitch) {
    return is_seen(forecast(shop.policy(), pitched(pitch)).pairs.front());
  };
  std::int64_t low = 0;
  std::int64_t high = 90'000;
  const bool sees_when_level = sees(low);
  if (sees(high) == sees_when_level) return false;
  while (high - low > 1) {
    const std::int64_t middle = (low + high) / 2;
    (sees(middle) == sees_when_level ? low : high) = middle;
  }
  shop.keep(pitched(low));
  shop.keep(pitched(high));
  return true;
}

// Where no box can hide a point: a cone's top and bottom each tell the height of one.
void add_body_heights(ScenarioGenerator& shop, const Stance& stance) {
  const std::vector<BodyPoint>& points = stance.points;
  std::size_t edges = 0;
  for (const Archetype& archetype : shop.policy().archetypes) {
    if (archetype.sights.empty() || edges > 0) continue;
    const ScenarioGenerator watcher(shop.policy(), archetype);
    for (const Placement& view : watcher.views()) {
      if (view.sight == nullptr || edges > 0) continue;
      for (const std::int64_t up : {1, -1}) {
        if (keep_pitched_scenes(shop, watcher, view, stance.name, up)) ++edges;
      }
      if (view.sight->point != unstated) edges = std::min<std::size_t>(edges, 1);
    }
  }
  const bool is_upright = std::all_of(points.begin(), points.end(), [](const BodyPoint& point) {
    return point.forward.count == 0 && point.right.count == 0;
  });
  if (edges >= points.size() && is_upright) return;
  shop.give_up(
      stance.name == standing_stance ? "body.points" : "body.stances." + stance.name + ".points",
      fmt::format("no sight of the policy can be stopped by covering single points{}",
                  edges > 0 ? ", and a cone's edges tell at most two heights" : ""));
}

void add_body_points(ScenarioGenerator& shop, const Stance& stance) {
  if (stance.points.empty() && !shop.archetype().sights.empty()) return;  // They show its eye.
  for (const Archetype& archetype : shop.policy().archetypes) {
    if (archetype.sights.empty()) continue;
    const ScenarioGenerator watcher(shop.policy(), archetype);
    for (const Placement& view : watcher.views()) {
      if (view.sight == nullptr || view.sight->los != LineOfSight::collision) continue;
      if (view.sight->point != unstated && stance.points.size() > 1)
        continue;  // It tells just one.
      const Placement afar{view.sight, {view.sight->range.count / 10 * 9}, {}, view.blinds};
      if (keep_point_scenes(shop, watcher, view, stance.name) ||
          keep_point_scenes(shop, watcher, afar, stance.name))
        return;
    }
  }
  if (!stance.points.empty()) add_body_heights(shop, stance);
}

}  // namespace

// The scenes that tell the height of the eye, with all in them lowered as far as a stance lowers
// it.
void add_stance_scenes(ScenarioGenerator& shop) {
  const Body& body = shop.archetype().body;
  for (const Stance& stance : body.stances) {
    const Micrometres lift = stance.eye - body.eye;
    std::vector<Scene> candidates;
    for (Scene& scene : shop.scenes_that_show({"body", "eye"})) {
      const auto observes = [](const Player& player) { return player.archetype != nullptr; };
      if (std::ranges::count_if(scene.players, observes) > 1) continue;
      scene.topic = fmt::format("stance_{}_eye", stance.name);
      scene.description += ", with the observer in the stance " + stance.name;
      for (Player& player : scene.players) {
        if (observes(player)) {
          player.stance = stance.name;
          continue;
        }
        player.points = player.body(nullptr).points;
        for (BodyPoint& point : player.points) point.up += lift;
      }
      for (Wall& wall : scene.walls) {
        // Halfway to a noise on the floor, the line has moved half as far.
        wall.max.y += scene.noises.empty() ? lift.count : lift.count / 2;
        wall.min.y += scene.noises.empty() ? lift.count : lift.count / 2;
      }
      candidates.push_back(std::move(scene));
    }
    shop.offer(std::move(candidates), {{"body", "stances", stance.name, "eye"}});
  }
}

void add_contact_scenes(ScenarioGenerator& shop) {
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
      const ScenarioGenerator other(shop.policy(), *toucher);
      if (other.target_team()) shop.offer(stage_touch(other, &archetype, true), radius);
    }
  }
  add_body_points(shop, {std::string(standing_stance), archetype.body.eye, archetype.body.points});
  for (const Stance& stance : archetype.body.stances) add_body_points(shop, stance);

  Scene scene = shop.stage("damage", "Damage from a target that no sense reaches");
  scene.last_tick = {3};
  shop.show(scene, shop.add_target(scene, "attacker"), shop.views().back(), one_tick, {2});
  shop.keep(std::move(scene));
}

}  // namespace sightline::inline cmd_certify
