// What makes a sight other than a round cone from the eye: its near edge, its apex, its corners and
// its width at each distance.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/cone.hpp"
#include "harness/commands/certify/scenes/scene_families.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Targets appear on one sample, and the scene ends before the next.
SceneBuilder instant_scene(const ScenarioGenerator& generator, const Placement& view,
                           const std::string& topic, const std::string& description) {
  SceneBuilder scene = generator.new_scene(
      sight_topic(view, topic), fmt::format("{} of sight {}", description, view.sight->name),
      {view.sight, view.distance, {}, view.blinds});
  scene.last_tick = generator.late_start(view) + generator.interval(view) - one_tick;
  return scene;
}

void add_near_edge(ScenarioGenerator& generator, Placement view) {
  const SightPolicy& sight = *view.sight;
  const Micrometres near = first_measured(sight.min_range);
  view.distance = range_along(sight, near);
  const Millidegrees side = side_of(sight, sight.fov, view.distance);
  std::vector<SceneBuilder> candidates;
  for (const auto& blinds : generator.blinds_for(sight)) {
    view.blinds = blinds;
    for (const Millidegrees bearing : {Millidegrees{}, {side.count * 9 / 10}}) {
      SceneBuilder& scene = candidates.emplace_back(instant_scene(
          generator, view, "min_range", "Just inside, on and just outside the near edge"));
      // A blind zone round the apex may end behind the eye.
      const Spot edge = view.distance.count > 0 ? Spot{range_along(sight, near, bearing), bearing}
                                                : Spot{near - sight.range_offset()};
      for (const auto& [name, steps] : sides_of_an_edge) {
        scene.jump(generator.add_target(scene, name), generator.late_start(view),
                   {edge.distance - one_millimetre * steps, edge.bearing});
      }
    }
  }
  generator.keep_best(std::move(candidates), {sight_key(view, "min_range")});
}

// On and just past the cone's side, at each of these distances.
void add_sides(ScenarioGenerator& generator, Placement view, const char* key,
               const std::set<Micrometres>& distances) {
  const SightPolicy& sight = *view.sight;
  view.distance = *distances.begin();
  std::vector<SceneBuilder> candidates;
  for (const auto& blinds : generator.blinds_for(sight)) {
    view.blinds = blinds;
    for (const bool wider : {false, true}) {
      if (wider && sight.lose_fov == sight.fov && sight.lose_range == sight.range) continue;
      SceneBuilder& scene = candidates.emplace_back(instant_scene(
          generator, view, key, "At several distances, just inside, on and just outside the side"));
      const Ticks tick = generator.late_start(view) + (wider ? generator.interval(view) : Ticks{});
      scene.last_tick = tick + generator.interval(view) - one_tick;
      for (const Micrometres distance : distances) {
        const Millidegrees side = side_of(sight, wider ? sight.lose_fov : sight.fov, distance);
        for (const auto& [name, steps] : sides_of_an_edge) {
          const ActorId target = generator.add_target(
              scene, fmt::format("{}_at_{}mm", name, distance.count / thousand));
          if (!sight.blocked_by.empty()) scene.spec(target).body.radius = {};  // They are in a row.
          if (wider) {
            // Both seen and detected, for either `lose_while`.
            scene.jump(target, generator.late_start(view), {part_way(sight, sight.range, 50)});
            scene.add_hit(target, tick - one_tick);
          }
          scene.jump(target, tick, {distance, side + Millidegrees{steps}});
        }
      }
    }
  }
  generator.keep_each_new(std::move(candidates), {sight_key(view, key), sight_key(view, "fov"),
                                                  sight_key(view, "lose_fov")});
}

// Where the side meets the top or the bottom, which a round cone would leave out.
void add_corners(ScenarioGenerator& generator, const Placement& view) {
  const SightPolicy& sight = *view.sight;
  SceneBuilder scene =
      instant_scene(generator, view, "corners", "Just inside the corners, and past the sides,");
  const Millidegrees side = side_of(sight, sight.fov, view.distance);
  for (const std::int64_t up : {1, -1}) {
    const Millidegrees elevation{top_of(sight, view.distance, {}, up).count * up * 9 / 10};
    const Point way = turn(rotation(to_nanodegrees(elevation)), view.distance, {});
    for (const auto& [name, tenths] : {std::pair("inside", 9), {"outside", 11}}) {
      const ActorId target =
          generator.add_target(scene, name + std::string(up > 0 ? "_above" : "_below"));
      scene.set_point_heights(target, {generator.archetype().body.eye + Micrometres{way.z}});
      scene.jump(target, generator.late_start(view), {{way.x}, {side.count * tenths / 10}});
    }
  }
  generator.keep(std::move(scene));
}

}  // namespace

void add_shape_scenes(ScenarioGenerator& generator, const Placement& view) {
  const SightPolicy& sight = *view.sight;
  if (sight.min_range.count > 0) add_near_edge(generator, view);
  if (sight.vertical_fov != round_cone) add_corners(generator, view);
  if (sight.apex_behind.count > 0) {
    add_sides(generator, view, "apex_behind",
              {part_way(sight, sight.range, 5), part_way(sight, sight.range, 50),
               part_way(sight, sight.range, 95)});
  }
  if (sight.fov_by_distance.empty()) return;
  std::set<Micrometres> distances;
  for (const std::int64_t place : places_along(
           sight.fov_by_distance, range_along(sight, first_measured(sight.min_range)).count,
           {range_along(sight, sight.range).count, range_along(sight, sight.lose_range).count},
           thousand)) {
    distances.insert({place});
  }
  add_sides(generator, view, "fov_by_distance", distances);
}

}  // namespace sightline::inline cmd_certify
