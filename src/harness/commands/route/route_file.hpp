// The scenario file that `route` writes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "harness/commands/route/route_report.hpp"
#include "harness/level/level_cache.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline cmd_route {

inline constexpr std::string_view route_file_opening = "# Route for ";

// The report, as a comment, and then the scenario. `source` is the top-level map that it came from.
// The text is read back and replayed; if that fails, it throws.
std::string route_file_text(const RouteReport& report, const Field& source,
                            const std::filesystem::path& path, LevelCache& levels,
                            Workers& workers);

}  // namespace sightline::inline cmd_route
