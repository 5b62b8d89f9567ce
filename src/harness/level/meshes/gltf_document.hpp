// Makes a glTF file fit for tinygltf, which overflows the stack on deep nesting, skips a
// value of the wrong type in silence, and wants textures. Failures are InputErrors without a place.
#pragma once

#include <optional>

#include "harness/level/meshes/affine.hpp"
#include "harness/level/meshes/gltf.hpp"

namespace sightline::inline level {

// A node's physics shape: a mesh's triangles, a box of a size, or what else it is.
struct GltfCollider {
  std::optional<int> mesh;
  std::optional<Triple> box;
  std::string unread;
};
using GltfColliders = std::map<int, GltfCollider>;  // By node.

struct GltfDocument {
  // Only what decides triangles and names, each value of the right type. The buffers are taken out,
  // so tinygltf opens no file.
  std::string json;
  std::vector<std::string> buffers;
  GltfColliders colliders;
};

GltfDocument screen_gltf(std::string_view bytes, const BufferSource& source);

}  // namespace sightline::inline level
