// The layout of a Detour tile, version 7.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace sightline::inline loader {

inline constexpr std::size_t set_header_size = 40;
inline constexpr std::size_t tile_header_size = 100;

// Little-endian. The caller has checked the size.
inline std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t size = 4) {
  std::uint32_t value = 0;
  while (size-- > 0) value = value << 8 | static_cast<unsigned char>(bytes.at(offset + size));
  return value;
}

inline float float_at(std::string_view bytes, std::size_t offset) {
  return std::bit_cast<float>(number_at(bytes, offset));
}

inline void append_number(std::string& bytes, std::uint64_t value, std::size_t size = 4) {
  for (; size > 0; --size, value >>= 8) bytes += static_cast<char>(value & 0xff);
}

// Places in the header.
enum TileField : std::size_t {
  tile_column = 8,
  tile_row = 12,
  tile_layer = 16,
  tile_polygons = 24,
  tile_vertices = 28,
  tile_links = 32,
  tile_details = 36,
  tile_detail_vertices = 40,
  tile_triangles = 44,
  tile_tree_nodes = 48,
  tile_connections = 52,
  tile_agent_height = 60,
  tile_agent_radius = 64,
  tile_agent_climb = 68,
  tile_min = 72,
  tile_max = 84,
  tile_cells_in_a_metre = 96,
};

inline constexpr std::size_t vertex_size = 12;
inline constexpr std::size_t polygon_size = 32;
inline constexpr std::size_t detail_size = 12;
inline constexpr std::size_t triangle_size = 4;
inline constexpr std::size_t tree_node_size = 16;
inline constexpr std::size_t connection_size = 36;

inline std::uint64_t section_size(std::string_view tile, TileField count, std::size_t item_size) {
  return std::uint64_t{number_at(tile, count)} * item_size;
}

// Detour fills this section in when it loads the tile.
inline std::uint64_t links_offset(std::string_view tile) {
  return tile_header_size + section_size(tile, tile_vertices, vertex_size) +
         section_size(tile, tile_polygons, polygon_size);
}

}  // namespace sightline::inline loader
