#include "harness/coverage/walker_bake.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>

namespace sightline::inline coverage {
namespace {

bool are_corners_of_box(const Mesh& mesh, const std::set<std::uint32_t>& vertices) {
  std::set<std::int64_t> xs;
  std::set<std::int64_t> ys;
  std::set<std::int64_t> zs;
  for (const std::uint32_t vertex : vertices) {
    xs.insert(mesh.vertices[vertex].x);
    ys.insert(mesh.vertices[vertex].y);
    zs.insert(mesh.vertices[vertex].z);
  }
  return vertices.size() == 8 && xs.size() == 2 && ys.size() == 2 && zs.size() == 2;
}

// Of a square as large as the faces' bounds.
std::int64_t mean_side(const Mesh& mesh) {
  RegionXZ region;
  for (const Face& face : mesh.faces) {
    for (const std::uint32_t corner : face.corners) region.include(mesh.vertices[corner]);
  }
  if (region.is_empty()) return 0;
  return square_root(Int128{region.max_x - region.min_x} * (region.max_z - region.min_z));
}

}  // namespace

void crop_boxes(Mesh& mesh, const RegionXZ& region) {
  constexpr std::int64_t margin = metres(3).count;
  std::map<std::uint32_t, std::set<std::uint32_t>> by_object;
  for (const Face& face : mesh.faces)
    by_object[face.object].insert(face.corners.begin(), face.corners.end());
  for (const auto& [object, vertices] : by_object) {
    if (!are_corners_of_box(mesh, vertices)) continue;
    for (const std::uint32_t vertex : vertices) {
      Point& at = mesh.vertices[vertex];
      at.x = std::clamp(at.x, region.min_x - margin, region.max_x + margin);
      at.z = std::clamp(at.z, region.min_z - margin, region.max_z + margin);
    }
  }
}

BakeSettings bake_settings_for(const Body& walker, const Mesh& mesh) {
  // A million cells take about a second. Only a vast level gets cells of more than half the radius.
  const std::int64_t side = mean_side(mesh);
  const std::int64_t radius = std::max<std::int64_t>(walker.radius.count, 150'000);
  const std::int64_t parts = std::clamp<std::int64_t>(radius * 1000 / (side + 1), 2, 6);
  const std::int64_t cell = std::max(radius / parts, side / 6000);
  // A bake widens each wall by up to a cell, which is taken off here.
  const std::int64_t cells_clear = std::max<std::int64_t>(walker.radius.count / cell - 1, 1);
  return {.cell_size = {cell},
          .cell_height = {100'000},
          .agent_height = std::clamp(walker.eye, Micrometres{500'000}, metres(20)),
          .agent_radius = {cells_clear * cell},
          .agent_max_climb = {800'000},
          .edge_max_length = {std::max(metres(12).count, cell)},
          .edge_max_error = {cell},
          .detail_sample_distance = {std::max<std::int64_t>(1'800'000, 6 * cell)},
          .tile_size = {128 * cell}};
}

}  // namespace sightline::inline coverage
