// Where each stance puts the observer's eye.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "harness/commands/certify/scenes/scene_families.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Lowers all in the scene as far as the stance lowers the eye, and steps back from its lean.
void put_in_stance(SceneBuilder& scene, const Body& body, const Stance& stance) {
  const Micrometres lift = stance.eye - body.eye;
  scene.scenario.description += ", with the observer in the stance " + stance.name;
  scene.set_stance(SceneBuilder::npc, stance.name);
  Motion& own = scene.motion(SceneBuilder::npc);
  const Point lean = turn(rotation(to_nanodegrees(own.facing.front().value)), stance.eye_forward,
                          stance.eye_right);
  for (Keyframe<Point>& keyframe : own.position) keyframe.value = keyframe.value - lean;
  for (ActorId id = SceneBuilder::first_target; id < scene.scenario.actors.size(); ++id) {
    std::vector<Micrometres> heights;
    for (const BodyPoint& point : scene.spec(id).body.visible_points()) {
      heights.push_back(point.up + lift);
    }
    scene.set_point_heights(id, heights);
  }
  // Halfway to a noise on the floor, the line has moved half as far.
  const std::int64_t wall_lift = scene.scenario.noises.empty() ? lift.count : lift.count / 2;
  for (Box& wall : scene.walls) {
    wall.max.y += wall_lift;
    wall.min.y += wall_lift;
  }
}

// The line passes a gap of a millimetre, just before the eye.
SceneBuilder slit_scene(const ScenarioGenerator& generator, const Placement& view) {
  SceneBuilder scene = generator.new_scene(
      {}, fmt::format("Sight {}, and a target behind a slit", view.sight->name), view);
  scene.last_tick = generator.start(view) + generator.interval(view);
  generator.show(scene, generator.add_target(scene, "behind"), view, generator.start(view),
                 never_ticks);
  Box left = generator.wall_before({view.distance.count / 10});
  left.layer = solid_layer(view.sight->ignores);
  Box right = left;
  left.max.z = -500;
  right.min.z = 500;
  right.name = "other_wall";
  scene.walls.insert(scene.walls.end(), {left, right});
  return scene;
}

// A range tells how far forward the eye is, and a cone's side or a slit how far to the right.
std::vector<SceneBuilder> scenes_that_show_a_lean(const ScenarioGenerator& generator) {
  std::vector<SceneBuilder> scenes;
  for (const Placement& view : generator.views()) {
    if (view.sight == nullptr) continue;
    for (const char* key : {"range", "fov"})
      std::ranges::move(generator.scenes_that_show(sight_key(view, key)),
                        std::back_inserter(scenes));
    scenes.push_back(slit_scene(generator, view));
  }
  return scenes;
}

// Keeps the one of these scenes that shows this key of the stance best.
void keep_in_stance(ScenarioGenerator& generator, const Stance& stance, const char* key,
                    std::vector<SceneBuilder> candidates) {
  std::erase_if(candidates, [](const SceneBuilder& scene) {
    const auto observes = [](const Actor& actor) { return actor.spec.archetype.has_value(); };
    return std::ranges::count_if(scene.scenario.actors, observes) > 1;
  });
  for (SceneBuilder& scene : candidates) {
    scene.topic = fmt::format("stance_{}_{}", stance.name, key);
    put_in_stance(scene, generator.archetype().body, stance);
  }
  generator.keep_best(std::move(candidates), {{"body", "stances", stance.name, key}});
}

}  // namespace

void add_stance_scenes(ScenarioGenerator& generator) {
  for (const Stance& stance : generator.archetype().body.stances) {
    keep_in_stance(generator, stance, "eye", generator.scenes_that_show({"body", "eye"}));
    if (!stance.leans()) continue;
    for (const char* key : {"eye_forward", "eye_right"})
      keep_in_stance(generator, stance, key, scenes_that_show_a_lean(generator));
  }
}

}  // namespace sightline::inline cmd_certify
