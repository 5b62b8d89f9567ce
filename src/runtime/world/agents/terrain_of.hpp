#pragma once

#include "runtime/behavior/body/terrain.hpp"
#include "runtime/senses/scene_query.hpp"

namespace sightline::inline world {

// The level as those who walk meet it: every layer is solid. The scene must outlive it.
inline Terrain terrain_of(const SceneQuery& scene) {
  Terrain terrain;
  terrain.navmesh = scene.level().navmesh.get();
  terrain.blocks = [&scene](Point from, Point to) {
    return scene.blocked(from, to, SceneQuery::every_layer);
  };
  if (!scene.level().collision) return terrain;
  terrain.first_hit = [&scene](Point from, Point to) {
    return scene.first_hit(from, to, SceneQuery::every_layer);
  };
  return terrain;
}

}  // namespace sightline::inline world
