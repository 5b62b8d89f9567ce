// Objects of a level as obstacles on a navmesh.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/geometry/mesh.hpp"
#include "runtime/geometry/object_pose.hpp"
#include "runtime/navigation/obstacle.hpp"

namespace sightline::inline senses {

// One for each object, in one pass over the mesh. One without triangles has no footprint.
std::vector<Obstacle> obstacles_at_rest(const Mesh& mesh, std::span<const std::uint32_t> objects);

// Gives `placed` the shape of `at_rest` in that pose.
void place_obstacle(const Obstacle& at_rest, const ObjectPose& pose, Obstacle& placed);

}  // namespace sightline::inline senses
