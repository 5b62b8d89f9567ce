// Detour's own loader and queries, as a game uses them: the peer of tests and benchmarks.
#pragma once

#include <DetourAlloc.h>
#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "runtime/core/point.hpp"

namespace sightline {

class Detour {
 public:
  struct Location {
    dtPolyRef polygon = 0;
    std::array<float, 3> at{};
  };

  // Trusts the bytes, which must have 32-bit references.
  explicit Detour(std::string_view mset) {
    struct {
      int magic, version, tile_count;
      dtNavMeshParams params;
    } header{};
    take(mset, &header, sizeof header);
    require(mesh_.init(&header.params));
    for (int i = 0; i < header.tile_count; ++i) {
      struct {
        dtTileRef reference;
        int size;
      } tile{};
      take(mset, &tile, sizeof tile);
      auto* data = static_cast<unsigned char*>(dtAlloc(tile.size, DT_ALLOC_PERM));
      take(mset, data, tile.size);
      require(mesh_.addTile(data, tile.size, DT_TILE_FREE_DATA, tile.reference, nullptr));
    }
    require(query_.init(&mesh_, 65535));
  }

  std::optional<Location> locate(Point feet) const {
    const auto in_metres = [](std::int64_t value) {
      return static_cast<float>(static_cast<double>(value) / million);
    };
    const std::array at{in_metres(feet.x), in_metres(feet.y), in_metres(feet.z)};
    const std::array reach{1.0F, 1.0F, 1.0F};
    Location found;
    query_.findNearestPoly(at.data(), reach.data(), &filter_, &found.polygon, found.at.data());
    return found.polygon == 0 ? std::nullopt : std::optional(found);
  }

  bool line_is_clear(const Location& from, const Location& to) {
    float reached = 0;
    std::array<float, 3> normal{};
    int count = 0;
    query_.raycast(from.polygon, from.at.data(), to.at.data(), &filter_, &reached, normal.data(),
                   path_.data(), &count, max_path);
    return reached >= 1 && count > 0 && path_[count - 1] == to.polygon;
  }

  // In the XZ plane, in metres.
  std::optional<double> path_length(const Location& from, const Location& to) {
    int count = 0;
    query_.findPath(from.polygon, to.polygon, from.at.data(), to.at.data(), &filter_, path_.data(),
                    &count, max_path);
    if (count == 0 || path_[count - 1] != to.polygon) return {};
    int corners = 0;
    query_.findStraightPath(from.at.data(), to.at.data(), path_.data(), count, corners_.data(),
                            nullptr, nullptr, &corners, max_path);
    double length = 0;
    for (int i = 3; i < 3 * corners; i += 3) length += dtVdist2D(&corners_[i - 3], &corners_[i]);
    return length;
  }

 private:
  static constexpr int max_path = 4096;

  static void take(std::string_view& bytes, void* out, std::size_t size) {
    std::memcpy(out, bytes.data(), size);
    bytes.remove_prefix(size);
  }
  static void require(dtStatus status) {
    if (dtStatusFailed(status)) throw std::runtime_error("Detour refuses the navmesh");
  }

  dtNavMesh mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> path_ = std::vector<dtPolyRef>(max_path);
  std::vector<float> corners_ = std::vector<float>(std::size_t{3} * max_path);
};

}  // namespace sightline
