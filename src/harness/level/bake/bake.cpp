#include "harness/level/bake/bake.hpp"

#include "harness/level/bake/stamp.hpp"
#include "harness/level/bake/tile.hpp"
#include "loader/navmesh/tile_set.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline level {

#ifdef SIGHTLINE_WITH_RECAST

namespace {

std::string mset_bytes(const BakeLayout& layout, const std::vector<BakedTile>& tiles) {
  std::vector<std::string_view> bytes;
  for (const BakedTile& tile : tiles) {
    if (tile.polygon_count > 1 << polygon_bits(tiles.size())) {
      throw InputError("the navmesh has too many polygons for Detour to number; raise cell_size");
    }
    bytes.emplace_back(tile.bytes);
  }
  const float width = in_metres(layout.settings.cell_size.count * layout.cells.tile_size);
  const auto [x, y, z] = layout.origin;
  return write_mset({in_metres(x), in_metres(y), in_metres(z), width, width}, bytes);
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
  write_stamp(tiles.front().bytes, bake_stamp(mesh, settings));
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
