#include "harness/level/bake/tile.hpp"

#ifdef SIGHTLINE_WITH_RECAST

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "runtime/core/decimal.hpp"
#include "runtime/core/error.hpp"
#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline level {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <class Object>
Owned<Object> owned(Object* object, void (*release)(Object*)) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, release};
}

float ratio(std::int64_t length, Micrometres unit) {
  return static_cast<float>(static_cast<double>(length) / static_cast<double>(unit.count));
}

// Whether any polygon is not convex or faces down.
bool has_fold(const rcPolyMesh& mesh) {
  const std::ptrdiff_t most = mesh.nvp;
  for (const auto* polygon = mesh.polys; polygon != mesh.polys + 2 * most * mesh.npolys;
       polygon += 2 * most) {
    const std::ptrdiff_t count = std::find(polygon, polygon + most, RC_MESH_NULL_IDX) - polygon;
    const auto corner = [&](std::ptrdiff_t index) {
      const unsigned short* vertex = mesh.verts + std::ptrdiff_t{3} * polygon[index % count];
      return PointXZ{vertex[0], vertex[2]};
    };
    for (std::ptrdiff_t side = 0; side < count; ++side) {
      for (std::ptrdiff_t other = 0; other < count; ++other) {
        if (xz_area(corner(side), corner(side + 1), corner(other)) < 0) return true;
      }
    }
  }
  return false;
}

// Recast works near its own origin here, so a level bakes alike wherever it lies.
class TileBaker : rcContext {
 public:
  TileBaker(const BakeLayout& layout, const BakeTile& tile)
      : layout_(layout), settings_(layout.settings), cells_(layout.cells), tile_(tile) {}

  BakedTile bake() {
    const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
    rasterize(*field);
    rcFilterLowHangingWalkableObstacles(this, cells_.agent_max_climb, *field);
    rcFilterLedgeSpans(this, cells_.agent_height, cells_.agent_max_climb, *field);
    rcFilterWalkableLowHeightSpans(this, cells_.agent_height, *field);
    if (rcGetHeightFieldSpanCount(this, *field) == 0) return {};

    const auto floor = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require(rcBuildCompactHeightfield(this, cells_.agent_height, cells_.agent_max_climb, *field,
                                      *floor));
    if (too_many_storeys_) refuse("it has more than 62 storeys; remove some");
    require(rcErodeWalkableArea(this, cells_.agent_radius, *floor));
    require(rcBuildDistanceField(this, *floor));
    require(rcBuildRegions(this, *floor, cells_.border, cells_.region_min_area,
                           cells_.region_merge_area));

    // A simplified border can cross itself, and its polygons then fold. A closer one does not.
    float max_error = ratio(settings_.edge_max_error.count, settings_.cell_size);
    auto polygons = outline(*floor, max_error);
    while (max_error > 0.25F && has_fold(*polygons)) {
      max_error /= 2;
      polygons = outline(*floor, max_error);
    }
    if (polygons->npolys == 0) return {};
    require(polygons->npolys < DT_EXT_LINK - 1);

    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    // Recast 1.5 can hang when asked for no samples, so it is given a spacing that nothing reaches.
    const std::int64_t spacing = settings_.detail_sample_distance.count;
    require(rcBuildPolyMeshDetail(this, *polygons, *floor, spacing == 0 ? 1e9F : in_metres(spacing),
                                  in_metres(settings_.detail_sample_max_error.count), *detail));
    return {detour_tile(*polygons, *detail), polygons->npolys};
  }

 private:
  void doLog(rcLogCategory category, const char* message, int length) override {
    if (category != RC_LOG_ERROR) return;
    last_error_.assign(message, static_cast<std::size_t>(length));
    // Recast reports this and goes on without the links of the upper storeys.
    too_many_storeys_ |= last_error_.find("too many layers") != std::string::npos;
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(fmt::format("Recast cannot bake the tile at [{}, {}]: {}",
                                 decimal_text(tile_.origin.x, 6), decimal_text(tile_.origin.z, 6),
                                 cause));
  }

  void require(bool succeeded) const {
    if (succeeded) return;
    refuse("it is too intricate; lower tile_size or raise cell_size" +
           (last_error_.empty() ? "" : " (" + last_error_ + ")"));
  }

  Owned<rcPolyMesh> outline(rcCompactHeightfield& floor, float max_error) {
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(this, floor, max_error, cells_.edge_max_length, *contours));
    auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    if (contours->nconts > 0) {
      require(rcBuildPolyMesh(this, *contours, DT_VERTS_PER_POLYGON, *polygons));
    }
    return polygons;
  }

  // In units of cells, so that a face on a cell's boundary is exactly on it.
  void rasterize(rcHeightfield& field) {
    const int side = cells_.tile_size + 2 * cells_.border;
    const std::array<float, 3> low{};
    const std::array high{static_cast<float>(side), static_cast<float>(tile_.height),
                          static_cast<float>(side)};
    require(rcCreateHeightfield(this, field, side, side, low.data(), high.data(), 1, 1));
    const std::int64_t margin = settings_.cell_size.count * cells_.border;
    const Point origin = tile_.origin - Point{margin, 0, margin};

    for (const std::uint32_t index : tile_.solids) {
      fill(field, layout_.solids[index].min - origin, layout_.solids[index].max - origin);
    }
    for (const std::uint32_t index : tile_.triangles) {
      const BakeTriangle& triangle = layout_.triangles[index];
      std::array<std::array<float, 3>, 3> corners{};
      for (std::size_t i = 0; i < 3; ++i) {
        const Point at = triangle.corners[i] - origin;
        corners[i] = {ratio(at.x, settings_.cell_size), ratio(at.y, settings_.cell_height),
                      ratio(at.z, settings_.cell_size)};
      }
      require(rcRasterizeTriangle(this, corners[0].data(), corners[1].data(), corners[2].data(),
                                  triangle.walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, field,
                                  cells_.agent_max_climb));
    }

    // The later stages work in metres, from the tile's own corner.
    field.cs = in_metres(settings_.cell_size.count);
    field.ch = in_metres(settings_.cell_height.count);
    field.bmin[0] = field.bmin[2] = -field.cs * static_cast<float>(cells_.border);
    field.bmax[0] = field.bmax[2] = field.cs * static_cast<float>(side - cells_.border);
    field.bmax[1] *= field.ch;
  }

  // The solid's top face, which comes later, makes the top walkable.
  void fill(rcHeightfield& field, Point min, Point max) {
    const auto cell = [&](std::int64_t at) {
      return static_cast<int>(std::clamp<std::int64_t>(at, 0, field.width));
    };
    const std::int64_t size = settings_.cell_size.count;
    const std::int64_t step = settings_.cell_height.count;
    const auto bottom = static_cast<unsigned short>(std::max<std::int64_t>(min.y / step, 0));
    const auto top = static_cast<unsigned short>(divide_up(max.y, step));
    for (int z = cell(divide_down(min.z, size)); z < cell(divide_up(max.z, size)); ++z) {
      for (int x = cell(divide_down(min.x, size)); x < cell(divide_up(max.x, size)); ++x) {
        require(rcAddSpan(this, field, x, z, bottom, top, RC_NULL_AREA, cells_.agent_max_climb));
      }
    }
  }

  std::array<float, 3> in_level(std::int64_t x, std::int64_t y, std::int64_t z) const {
    return {in_metres(tile_.origin.x + x * settings_.cell_size.count),
            in_metres(tile_.origin.y + y * settings_.cell_height.count),
            in_metres(tile_.origin.z + z * settings_.cell_size.count)};
  }

  std::string detour_tile(rcPolyMesh& polygons, rcPolyMeshDetail& detail) const {
    // As RecastDemo marks ground that can be walked.
    std::fill_n(polygons.flags, polygons.npolys, 1);
    std::fill_n(polygons.areas, polygons.npolys, 0);
    const std::array origin{tile_.origin.x, tile_.origin.y, tile_.origin.z};
    for (int i = 0; i < 3 * detail.nverts; ++i) {
      detail.verts[i] =
          static_cast<float>(detail.verts[i] + static_cast<double>(origin[i % 3]) / million);
    }

    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyFlags = polygons.flags;
    params.polyAreas = polygons.areas;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.tileX = tile_.column;
    params.tileY = tile_.row;
    rcVcopy(params.bmin, in_level(0, 0, 0).data());
    rcVcopy(
        params.bmax,
        in_level(cells_.tile_size, tile_.height + cells_.agent_height, cells_.tile_size).data());
    params.walkableHeight = in_metres(settings_.agent_height.count);
    params.walkableRadius = in_metres(settings_.agent_radius.count);
    params.walkableClimb = in_metres(settings_.agent_max_climb.count);
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size));
    const auto release = owned<void>(data, dtFree);
    // Detour sums floats. Rounded once instead, a corner is the same in every tile that has it.
    unsigned char* vertex = data + sizeof(dtMeshHeader);
    for (int i = 0; i < 3 * polygons.nverts; i += 3) {
      const auto at = in_level(polygons.verts[i], polygons.verts[i + 1], polygons.verts[i + 2]);
      std::memcpy(vertex, at.data(), sizeof at);
      vertex += sizeof at;
    }
    return {data, data + size};
  }

  const BakeLayout& layout_;
  const BakeSettings& settings_;
  const CellSettings& cells_;
  const BakeTile& tile_;
  std::string last_error_;
  bool too_many_storeys_ = false;
};

}  // namespace

BakedTile bake_tile(const BakeLayout& layout, const BakeTile& tile) {
  return TileBaker(layout, tile).bake();
}

}  // namespace sightline::inline level

#endif
