// Wavefront OBJ.
#pragma once

#include <string>
#include <string_view>

#include "geometry/mesh.hpp"

namespace sightline {

// Throws an InputError that names `file`, the line and the column.
Mesh read_obj(std::string_view text, const std::string& file);

}  // namespace sightline
