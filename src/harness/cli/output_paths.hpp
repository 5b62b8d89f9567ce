// An output's name as the user gave it. Besides what no output replaces (output_guard.hpp), these
// refuse files that are plainly of another kind, as when a shell's `*` lands after -o.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sightline::inline cli {

// Refuses a policy, scenario, mesh, navmesh or log.
std::filesystem::path output_path(const std::string& output);
// The same, but it may replace a navmesh.
std::filesystem::path navmesh_output_path(const std::string& output);
// For a command that writes YAML or Markdown: it replaces only a file that starts as its own do.
std::filesystem::path yaml_output_path(const std::string& output, std::string_view opening);

}  // namespace sightline::inline cli
