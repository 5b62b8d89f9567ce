#include "loader/navmesh/tile_set.hpp"

#include <algorithm>

#include "loader/navmesh/tile_bytes.hpp"

namespace sightline::inline loader {
namespace {

// A reference is a salt of 1, a tile and a polygon. These are the bits of the last two together.
constexpr int reference_bits = 22;
constexpr int wide_reference_bits = 48;
constexpr int wide_polygon_bits = 20;

}  // namespace

std::optional<std::string_view> lone_tile(std::string_view bytes) {
  constexpr std::size_t longest_header = 64;
  constexpr std::string_view opening("VAND\7\0\0\0", 8);
  if (bytes.starts_with("VAND")) return bytes;
  const std::size_t start = bytes.substr(0, longest_header + opening.size()).find(opening);
  if (start == std::string_view::npos) return std::nullopt;
  for (const std::string_view set : {"TESM", "MSET", "TEST", "TSET"}) {
    if (bytes.starts_with(set)) return std::nullopt;
  }
  return bytes.substr(start);
}

bool has_wide_links(std::string_view tile) {
  if (tile.size() < tile_header_size || number_at(tile, tile_links) == 0) return false;
  return tile.size() == links_offset(tile) + section_size(tile, tile_links, 16) +
                            section_size(tile, tile_details, detail_size) +
                            section_size(tile, tile_detail_vertices, vertex_size) +
                            section_size(tile, tile_triangles, triangle_size) +
                            section_size(tile, tile_tree_nodes, tree_node_size) +
                            section_size(tile, tile_connections, connection_size);
}

TileGrid grid_of_tile(std::string_view tile) {
  const auto size = [&](std::size_t axis) {
    return float_at(tile, tile_max + 4 * axis) - float_at(tile, tile_min + 4 * axis);
  };
  const auto origin = [&](std::size_t axis, TileField place) {
    const double before = static_cast<std::int32_t>(number_at(tile, place));
    return static_cast<float>(float_at(tile, tile_min + 4 * axis) - before * size(axis));
  };
  return {origin(0, tile_column), float_at(tile, tile_min + 4), origin(2, tile_row), size(0),
          size(2)};
}

int polygon_bits(std::size_t tile_count) {
  return std::max(reference_bits - static_cast<int>(std::bit_width(tile_count - 1)), 0);
}

std::string write_mset(const TileGrid& grid, std::span<const std::string_view> tiles) {
  const bool wide = std::ranges::any_of(tiles, has_wide_links);
  const int bits = wide ? wide_polygon_bits : polygon_bits(tiles.size());
  const std::uint64_t salt = std::uint64_t{1} << (wide ? wide_reference_bits : reference_bits);
  std::string bytes = "TESM";
  append_number(bytes, 1);
  append_number(bytes, tiles.size());
  for (const float length : grid) append_number(bytes, std::bit_cast<std::uint32_t>(length));
  append_number(bytes, std::bit_ceil(tiles.size()));
  append_number(bytes, std::uint64_t{1} << bits);
  for (std::uint64_t index = 0; index < tiles.size(); ++index) {
    append_number(bytes, salt | index << bits, wide ? 8 : 4);
    append_number(bytes, tiles[index].size(), wide ? 8 : 4);
    bytes += tiles[index];
  }
  return bytes;
}

}  // namespace sightline::inline loader
