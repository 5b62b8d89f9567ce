#include "runtime/geometry/mesh.hpp"

#include <utility>

namespace sightline::inline geometry {

void add_box(Mesh& mesh, MeshObject object, Point min, Point max) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const auto id = static_cast<std::uint32_t>(mesh.objects.size());
  mesh.objects.push_back(std::move(object));
  // Bits 0, 1 and 2 of a corner's number choose the greater x, y and z.
  for (int corner = 0; corner < 8; ++corner) {
    mesh.vertices.push_back({(corner & 1) != 0 ? max.x : min.x, (corner & 2) != 0 ? max.y : min.y,
                             (corner & 4) != 0 ? max.z : min.z});
  }
  constexpr std::array<std::array<std::uint32_t, 4>, 6> sides{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  for (const auto& [a, b, c, d] : sides) {
    mesh.faces.push_back({{first + a, first + b, first + c}, id});
    mesh.faces.push_back({{first + a, first + c, first + d}, id});
  }
}

}  // namespace sightline::inline geometry
