// Stored navmeshes: Detour tiles in an MSET file, or one tile alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline loader {

// Whether it begins as a set of tiles, a tile or a tile cache does, in either byte order.
bool is_detour_file(std::string_view bytes);

// Checks every size and index, and throws an InputError that names `file` and the cause.
Navmesh read_mset(std::string_view bytes, const std::string& file);

// The same checks, for a tile that may be empty.
void check_lone_tile(std::string_view tile, const std::string& file);

// Each has a whole header. Throws an InputError without a place.
std::vector<std::string_view> tiles_of_mset(std::string_view bytes);

}  // namespace sightline::inline loader
