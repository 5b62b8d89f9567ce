// Where a glTF file's bytes lie. Failures are InputErrors without a place.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "harness/level/meshes/gltf.hpp"
#include "harness/level/meshes/gltf_meshopt.hpp"

namespace sightline::inline level {

inline constexpr std::array<const char*, 2> meshopt_extensions{"EXT_meshopt_compression",
                                                               "KHR_meshopt_compression"};

std::map<int, MeshoptView> find_compressed_views(const nlohmann::json& root);

// The file that a buffer's uri names; empty for inline data and for a GLB's own chunk.
std::string buffer_file(const nlohmann::json& buffer);

// Reads them, and removes them from `root`. `binary` is a GLB's own chunk.
std::vector<std::string> take_buffers(nlohmann::json& root, std::string_view binary,
                                      const BufferSource& source, bool is_compressed);

}  // namespace sightline::inline level
