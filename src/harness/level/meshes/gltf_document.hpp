// Makes a glTF file fit for tinygltf, which overflows the stack on deep nesting, skips a
// value of the wrong type in silence, and wants textures. Failures are InputErrors without a place.
#pragma once

#include "harness/level/meshes/gltf.hpp"
#include "harness/level/meshes/gltf_colliders.hpp"
#include "harness/level/meshes/gltf_meshopt.hpp"

namespace sightline::inline level {

struct GltfDocument {
  // Only what decides triangles and names, each value of the right type. The buffers are taken out,
  // so tinygltf opens no file.
  std::string json;
  std::vector<std::string> buffers;
  GltfColliders colliders;
  std::map<int, MeshoptView> compressed_views;
};

GltfDocument screen_gltf(std::string_view bytes, const BufferSource& source);

}  // namespace sightline::inline level
