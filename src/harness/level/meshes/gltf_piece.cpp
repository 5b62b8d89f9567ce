#include "harness/level/meshes/gltf_piece.hpp"

#include <cmath>

#include "runtime/core/error.hpp"

namespace sightline::inline level {

GltfPiece box_piece(const Triple& size) {
  Mesh cube;
  add_box(cube, {}, {-1, -1, -1}, {1, 1, 1});
  const Affine stretch =
      Affine::scaling({std::abs(size[0]) / 2, std::abs(size[1]) / 2, std::abs(size[2]) / 2});
  GltfPiece piece;
  for (const Point corner : cube.vertices) piece.vertices.push_back(stretch(to_triple(corner)));
  for (const Face& face : cube.faces) piece.triangles.push_back(face.corners);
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
