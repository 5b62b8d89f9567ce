#include "harness/level/meshes/godot_suffixes.hpp"

#include <array>
#include <string>
#include <utility>

#include "runtime/core/text.hpp"

namespace sightline::inline level {
namespace {

// In the order in which Godot tries them.
constexpr std::array<std::pair<std::string_view, GodotSuffix>, 8> godot_suffixes{{
    {"noimp", GodotSuffix::dropped},
    {"colonly", GodotSuffix::triangles},
    {"convcolonly", GodotSuffix::hull},
    {"rigid", GodotSuffix::hull},
    {"col", GodotSuffix::triangles},
    {"convcol", GodotSuffix::hull},
    {"navmesh", GodotSuffix::undrawn},
    {"occonly", GodotSuffix::undrawn},
}};

bool has_suffix(std::string_view name, std::string_view suffix) {
  // Copies are numbered, as in "Wall-col.001".
  const std::string stem =
      lower_case(std::string(name.substr(0, name.find_last_not_of("0123456789_. ") + 1)));
  const std::string word(suffix);
  return stem.ends_with('-' + word) || stem.ends_with('_' + word) ||
         stem.find('$' + word) != std::string::npos;
}

}  // namespace

GodotSuffix godot_suffix(std::string_view node_name, std::string_view mesh_name) {
  for (const auto& [suffix, meaning] : godot_suffixes) {
    if (has_suffix(node_name, suffix)) return meaning;
  }
  if (has_suffix(mesh_name, "col")) return GodotSuffix::triangles;
  return has_suffix(mesh_name, "convcol") ? GodotSuffix::hull : GodotSuffix::none;
}

}  // namespace sightline::inline level
