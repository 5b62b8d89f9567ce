// What Godot's importer makes of a node whose name ends in -col, -noimp and the like.
#pragma once

#include <cstdint>
#include <string_view>

namespace sightline::inline level {

enum class GodotSuffix : std::uint8_t {
  none,
  dropped,  // With its descendants.
  undrawn,  // A navigation mesh or an occluder.
  triangles,
  hull,
};

GodotSuffix godot_suffix(std::string_view node_name, std::string_view mesh_name);

}  // namespace sightline::inline level
