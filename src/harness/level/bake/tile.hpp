// One tile through Recast's stages.
#pragma once

#include <string>

#include "harness/level/bake/layout.hpp"

namespace sightline::inline level {

struct BakedTile {
  std::string bytes;  // A Detour tile; empty if nothing in it is walkable.
  int polygon_count = 0;
};

BakedTile bake_tile(const BakeLayout& layout, const BakeTile& tile);

inline float in_metres(std::int64_t micrometres) {
  return static_cast<float>(static_cast<double>(micrometres) / million);
}

}  // namespace sightline::inline level
