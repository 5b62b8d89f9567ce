// A stored navmesh: an MSET file, one Detour tile, or a folder of tiles.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/level/bake/fit.hpp"
#include "harness/level/level_reader.hpp"

namespace sightline::inline level {

// The bytes of an MSET file, whichever it is. Throws an InputError that names the file at fault.
std::string load_navmesh_file(const std::filesystem::path& path);

// The files that may be tiles, by name. None if this is no folder.
std::vector<std::filesystem::path> files_in_navmesh_folder(const std::filesystem::path& path);

// Says what does not fit, and the command that bakes anew.
[[noreturn]] void refuse_navmesh(const LevelSource& source, std::string_view mset,
                                 const Misfit& misfit);

}  // namespace sightline::inline level
