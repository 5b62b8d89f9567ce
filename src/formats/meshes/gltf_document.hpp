// Makes a glTF file fit for tinygltf, which overflows the stack on deep nesting, passes over a
// value of the wrong type in silence, and wants textures. Failures are InputErrors without a place.
#pragma once

#include "formats/meshes/gltf.hpp"

namespace sightline {

struct GltfDocument {
  // Only what decides triangles and names, each value of the right type. A buffer's uri is either
  // inline data or an index into `buffers`.
  std::string json;
  std::vector<std::string> buffers;
  std::set<std::string> notes;
};

GltfDocument screen_gltf(std::string_view bytes, const BufferSource& source);

}  // namespace sightline
