// The triangles of a glTF primitive or physics shape, and where its instances stand.
#pragma once

#include "harness/level/meshes/affine.hpp"
#include "harness/level/meshes/gltf_accessor.hpp"
#include "harness/level/meshes/mesh_file.hpp"

namespace sightline::inline level {

// With only the vertices that it uses.
struct GltfPiece {
  std::vector<Triple> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  std::uint32_t material = no_label;
  bool two_sided = false;
};

GltfPiece moved_piece(GltfPiece piece, const Affine& transform);

void add_piece(MeshFile& file, const GltfPiece& piece, const Affine& transform,
               std::uint32_t object);

Affine posed(const Triple& translation, const std::array<double, 4>& rotation, const Triple& scale);

// EXT_mesh_gpu_instancing. A plain node is one instance with no attributes.
struct GltfInstances {
  std::size_t count = 1;
  const GltfAccessor* translations = nullptr;
  const GltfAccessor* rotations = nullptr;
  const GltfAccessor* scales = nullptr;

  Affine at(std::size_t index) const;
};

}  // namespace sightline::inline level
