// Stored navmeshes: Detour tiles in an MSET file.
#pragma once

#include <string>
#include <string_view>

#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline loader {

// Whether it begins as a set of tiles, a tile or a tile cache does, in either byte order.
bool is_detour_file(std::string_view bytes);

// Checks every size and index, and throws an InputError that names `file` and the cause.
Navmesh read_mset(std::string_view bytes, const std::string& file);

}  // namespace sightline::inline loader
