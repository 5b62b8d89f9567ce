// The benchmarks' level: a grid of blocks with streets between them.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/core/units.hpp"

namespace sightline {

// Streets run along the multiples of this, and are free of props for lane_half_width each way.
inline constexpr Micrometres block_pitch = metres(20);
inline constexpr Micrometres lane_half_width = metres(2);

struct TownSize {
  std::int64_t columns = 0;
  std::int64_t rows = 0;
};

// OBJ text with 500 triangles for each block.
std::string town_obj(TownSize size);

}  // namespace sightline
