// The benchmarks' level: a grid of blocks with streets between them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/core/units.hpp"

namespace sightline {

// Streets run along the multiples of this, and are free of props for lane_half_width each way.
inline constexpr Micrometres block_pitch = metres(20);
inline constexpr Micrometres lane_half_width = metres(2);

struct TownSize {
  std::int64_t columns = 0;
  std::int64_t rows = 0;
};

// Houses with trim and props on the pavement, or one hall whose walls are of small panels.
enum class TownStyle : std::uint8_t { houses, panels };

// OBJ text with 500 triangles for each block.
std::string town_obj(TownSize size, TownStyle style = TownStyle::houses);

// Where a door or a cloud of smoke stands across a street, in metres: one for every four blocks.
struct StreetSpot {
  std::int64_t x, z;
  std::int64_t first_shut;  // A tick. The door is then shut and open in turn.
};
inline constexpr std::int64_t ticks_shut = 60;

inline std::vector<StreetSpot> street_spots(TownSize size) {
  constexpr std::int64_t pitch = block_pitch.count / million;
  std::vector<StreetSpot> spots;
  for (std::int64_t row = 1; row <= size.rows; row += 2) {
    for (std::int64_t column = 0; column < size.columns; column += 2) {
      spots.push_back(
          {column * pitch + pitch / 2, row * pitch, std::ssize(spots) * 37 % ticks_shut});
    }
  }
  return spots;
}

}  // namespace sightline
