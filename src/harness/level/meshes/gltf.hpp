// glTF 2.0, as JSON or as GLB.
#pragma once

#include <functional>

#include "harness/level/meshes/mesh_file.hpp"

namespace sightline::inline level {

// The bytes of a buffer, by its path from the glTF file's folder. It may throw an InputError.
using BufferSource = std::function<std::string(const std::string& path)>;

// The default scene. Throws an InputError that names `file`, the item and the cause.
MeshFile read_gltf(std::string_view bytes, const std::string& file, const BufferSource& buffers,
                   Suffixes suffixes = Suffixes::none);

// The paths that read_gltf asks its source for.
std::vector<std::string> gltf_buffer_files(std::string_view bytes);

}  // namespace sightline::inline level
