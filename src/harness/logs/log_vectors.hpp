// Columns that belong together, such as "world_x" to "world_z" or "rotation.0" to "rotation.3", and
// what their common name means in the engines.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sightline::inline logs {

struct LogVector {
  // Of several rotations, the first in this order is read.
  enum class Kind : std::uint8_t {
    named_angles,  // Its parts are yaw and pitch.
    quaternion,
    euler,  // About each axis.
    direction,
    position,
    unrelated,  // A velocity, a scale and the like.
    unknown
  };

  std::string name;   // As a column_key.
  std::string owner;  // "player" in "player_rotation"; or the whole name, if that is not known.
  Kind kind = Kind::unknown;
  bool is_list = false;
  std::array<std::optional<std::size_t>, 4> parts;  // The columns of x, y, z and w.

  bool has_column(std::size_t column) const;
  bool is_rotation() const { return kind < Kind::position; }
};

// In the order of their names.
std::vector<LogVector> find_vectors(const std::vector<std::string>& columns);

}  // namespace sightline::inline logs
