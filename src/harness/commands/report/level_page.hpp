// Puts a mesh file on the page, with no scenario round it.
#pragma once

#include <filesystem>

#include "harness/commands/report/page/page.hpp"
#include "runtime/core/workers.hpp"

namespace sightline::inline cmd_report {

// With the navmesh that the default settings bake.
void add_bare_mesh(PageWriter& page, const std::filesystem::path& path, Workers& workers);

}  // namespace sightline::inline cmd_report
