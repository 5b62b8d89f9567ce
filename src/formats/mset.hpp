// Stored navmeshes: Detour tiles in an MSET file.
#pragma once

#include <string>
#include <string_view>

#include "navigation/navmesh.hpp"

namespace sightline {

// Checks every size and index, and throws an InputError that names `file` and the cause.
Navmesh read_mset(std::string_view bytes, const std::string& file);

}  // namespace sightline
