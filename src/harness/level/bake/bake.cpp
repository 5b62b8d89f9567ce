#include "harness/level/bake/bake.hpp"

#include <bit>

#include "harness/level/bake/tile.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline level {

#ifdef SIGHTLINE_WITH_RECAST

namespace {

// A 32-bit reference has this many bits for a tile and a polygon together.
constexpr int reference_bits = 22;

void append_number(std::string& bytes, std::size_t value) {
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift & 0xff);
}

void append_length(std::string& bytes, std::int64_t micrometres) {
  append_number(bytes, std::bit_cast<std::uint32_t>(in_metres(micrometres)));
}

std::string mset_bytes(const BakeLayout& layout, const std::vector<BakedTile>& tiles) {
  const int polygon_bits = reference_bits - static_cast<int>(std::bit_width(tiles.size() - 1));
  const std::int64_t tile_width = layout.settings.cell_size.count * layout.cells.tile_size;
  std::string bytes = "TESM";
  append_number(bytes, 1);
  append_number(bytes, tiles.size());
  const auto [x, y, z] = layout.origin;
  for (const std::int64_t length : {x, y, z, tile_width, tile_width}) append_length(bytes, length);
  append_number(bytes, std::bit_ceil(tiles.size()));
  append_number(bytes, std::size_t{1} << polygon_bits);
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (tiles[i].polygon_count > 1 << polygon_bits) {
      throw InputError("the navmesh has too many polygons for Detour to number; raise cell_size");
    }
    append_number(bytes, std::size_t{1} << reference_bits | i << polygon_bits);
    append_number(bytes, tiles[i].bytes.size());
    bytes += tiles[i].bytes;
  }
  return bytes;
}

}  // namespace

std::string bake_navmesh(const Mesh& mesh, const BakeSettings& settings, Workers& workers) {
  const BakeLayout layout = lay_out_bake(mesh, settings);
  if (layout.tiles.empty()) {
    throw InputError(
        "the level has nowhere to stand: no face looks up within agent_max_slope (Y is up, and "
        "faces are anticlockwise seen from above)");
  }
  std::vector<BakedTile> tiles(layout.tiles.size());
  workers.run(tiles.size(),
              [&](std::size_t index) { tiles[index] = bake_tile(layout, layout.tiles[index]); });
  std::erase_if(tiles, [](const BakedTile& tile) { return tile.polygon_count == 0; });
  if (tiles.empty()) {
    throw InputError(
        "the level has nowhere to stand: no floor is wide enough for agent_radius and "
        "region_min_size, with room above it for agent_height");
  }
  return mset_bytes(layout, tiles);
}

#else

std::string bake_navmesh(const Mesh& /*mesh*/, const BakeSettings& /*settings*/,
                         Workers& /*workers*/) {
  throw InputError(
      "this build cannot bake a navmesh (SIGHTLINE_BAKE is off); store one with a build that can, "
      "and name its file");
}

#endif

}  // namespace sightline::inline level
