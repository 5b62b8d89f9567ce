// The keys by which a box, a mesh or an object in a mesh file comes, goes and moves.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "harness/level/level_reader.hpp"

namespace sightline::inline level {

// Those that a Door holds.
inline constexpr std::array<std::string_view, 4> door_keys{"present", "path", "npcs_open",
                                                           "muffle"};

// These, `turn`, `hinge` and the door keys.
std::vector<std::string_view> with_object_keys(std::initializer_list<std::string_view> keys);

// The entry's own `at` and `turn`, which its triangles have already.
struct StatedRest {
  Point at;
  Millidegrees turn;
};

// Nothing for an entry that is always there and stands still. The door lacks its object and hinge.
std::optional<Door> read_door(const Field& entry, const StatedRest& rest);

// A mesh with its door keys and its `objects`.
void read_level_mesh(const Field& field, std::string name, LevelSource& level);

}  // namespace sightline::inline level
