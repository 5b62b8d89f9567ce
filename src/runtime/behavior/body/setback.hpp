// Why an NPC did not get on, as values.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/core/actor_id.hpp"
#include "runtime/core/point.hpp"

namespace sightline::inline behavior {

struct Blockage {
  enum class Kind : std::uint8_t { wall, slope, ledge, no_path };

  Kind kind = Kind::wall;
  Point at;
  std::optional<std::uint32_t> object;  // Of the level's mesh. A game's own rays name none.
};

struct Setback {
  ActorId actor = nobody;
  Point goal;
  Blockage obstacle;
};

}  // namespace sightline::inline behavior
