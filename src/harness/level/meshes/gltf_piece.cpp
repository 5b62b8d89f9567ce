#include "harness/level/meshes/gltf_piece.hpp"

#include <utility>

#include "runtime/core/error.hpp"

namespace sightline::inline level {

GltfPiece moved_piece(GltfPiece piece, const Affine& transform) {
  for (Triple& vertex : piece.vertices) vertex = transform(vertex);
  if (!transform.mirrors()) return piece;
  for (auto& corners : piece.triangles) std::swap(corners[1], corners[2]);
  return piece;
}

void add_piece(MeshFile& file, const GltfPiece& piece, const Affine& transform,
               std::uint32_t object) {
  const auto first = static_cast<std::uint32_t>(file.vertices.size());
  for (const Triple& vertex : piece.vertices) {
    const auto at = nearest_point(transform(vertex), million, max_file_coordinate);
    if (!at) throw InputError("a vertex is not a number, or is more than 100 km from the origin");
    file.vertices.push_back(*at);
  }
  const std::size_t second = transform.mirrors() ? 2 : 1;
  for (const auto& corners : piece.triangles) {
    file.faces.push_back(
        {{first + corners[0], first + corners[second], first + corners[3 - second]}, object});
  }
}

Affine posed(const Triple& translation, const std::array<double, 4>& rotation,
             const Triple& scale) {
  if (rotation == std::array<double, 4>{}) throw InputError("its rotation is all zeros");
  Affine pose = Affine::turning(rotation) * Affine::scaling(scale);
  pose.offset = translation;
  return pose;
}

Affine GltfInstances::at(std::size_t index) const {
  std::array<double, 4> rotation{0, 0, 0, 1};
  for (std::size_t i = 0; rotations != nullptr && i < 4; ++i) rotation[i] = rotations->at(index, i);
  return posed(translations != nullptr ? translations->triple(index) : Triple{}, rotation,
               scales != nullptr ? scales->triple(index) : Triple{1, 1, 1});
}

}  // namespace sightline::inline level
