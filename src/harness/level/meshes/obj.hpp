// Wavefront OBJ.
#pragma once

#include <string>
#include <string_view>

#include "harness/level/meshes/mesh_file.hpp"

namespace sightline::inline level {

// Throws an InputError that names `file`, the line and the column.
MeshFile read_obj(std::string_view text, const std::string& file);

}  // namespace sightline::inline level
