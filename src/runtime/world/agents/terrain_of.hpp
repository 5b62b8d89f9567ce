#pragma once

#include "runtime/behavior/body/terrain.hpp"
#include "runtime/core/random.hpp"
#include "runtime/senses/scene_query.hpp"

namespace sightline::inline world {

// The level as those who walk meet it: every layer is solid. The scene must outlive it.
inline Terrain terrain_of(const SceneQuery& scene) {
  Terrain terrain;
  terrain.navmesh = scene.level().navmesh.get();
  terrain.blocks = [&scene](Point from, Point to) {
    return scene.blocked(from, to, SceneQuery::every_layer);
  };
  terrain.blocks_step = [&scene](Point from, Point to) {
    return scene.blocked(from, to, SceneQuery::for_npc_steps);
  };
  if (!scene.level().collision) return terrain;
  terrain.first_hit = [&scene](Point from, Point to) {
    return scene.first_hit(from, to, SceneQuery::for_npc_steps);
  };
  return terrain;
}

// Call whenever the scene's doors may have changed.
inline void update_walls(const SceneQuery& scene, Terrain& terrain) {
  scene.list_npc_walls(terrain.walls);
  std::uint64_t stamp = 0;
  const auto mix = [&](std::int64_t value) {
    stamp = Random(stamp ^ static_cast<std::uint64_t>(value)).next();
  };
  for (const Obstacle* wall : terrain.walls) {
    const auto [min, max] = wall->bounds;
    for (const std::int64_t value : {min.x, min.y, min.z, max.x, max.z, wall->footprint.front().z})
      mix(value);
  }
  terrain.walls_stamp = stamp;
}

}  // namespace sightline::inline world
