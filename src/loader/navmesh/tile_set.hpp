// Makes an MSET file of Detour tiles, which some games store one to a file.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sightline::inline loader {

// The tile that fills the file, but for a game's own header of at most 64 bytes.
std::optional<std::string_view> lone_tile(std::string_view bytes);

// Whether its size is that of a tile with 64-bit references.
bool has_wide_links(std::string_view tile);

// The origin's x, y and z, and a tile's width and depth.
using TileGrid = std::array<float, 5>;

// As far as one tile tells.
TileGrid grid_of_tile(std::string_view tile);

// The bits that a 32-bit reference has left for a polygon.
int polygon_bits(std::size_t tile_count);

std::string write_mset(const TileGrid& grid, std::span<const std::string_view> tiles);

}  // namespace sightline::inline loader
