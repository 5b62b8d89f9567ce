#include "runtime/senses/door_shapes.hpp"

#include <algorithm>

#include "runtime/navigation/convex_ring.hpp"

namespace sightline::inline senses {

std::vector<Obstacle> obstacles_at_rest(const Mesh& mesh, std::span<const std::uint32_t> objects) {
  if (objects.empty()) return {};
  std::vector<std::size_t> places(mesh.objects.size(), objects.size());
  for (std::size_t place = 0; place < objects.size(); ++place) places[objects[place]] = place;
  std::vector<std::vector<Point>> corners(objects.size());
  for (const Face& face : mesh.faces) {
    if (places[face.object] == objects.size()) continue;
    for (const std::uint32_t corner : face.corners)
      corners[places[face.object]].push_back(mesh.vertices[corner]);
  }
  std::vector<Obstacle> obstacles(objects.size());
  for (std::size_t place = 0; place < objects.size(); ++place) {
    obstacles[place].object = objects[place];
    if (!corners[place].empty()) obstacles[place].enclose(corners[place]);
  }
  return obstacles;
}

void place_obstacle(const Obstacle& at_rest, const ObjectPose& pose, Obstacle& placed) {
  const ObjectTransform transform(pose);
  placed.object = at_rest.object;
  placed.footprint.clear();
  for (const PointXZ corner : at_rest.footprint) {
    const Point foot = transform.to_world(Point{corner.x, at_rest.bounds.min.y, corner.z});
    if (placed.footprint.empty()) placed.bounds = {foot, foot};
    placed.bounds.include(foot);
    placed.footprint.push_back(in_xz(foot));
  }
  placed.bounds.max.y = at_rest.bounds.max.y + pose.offset.y;
  keep_hull(placed.footprint);  // Rounding may have dented it.
}

}  // namespace sightline::inline senses
