// The obstacles of one request, as they stand on the navmesh. A search heeds only those that an
// earlier path has met, so the many that lie elsewhere cost next to nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/navigation/convex_ring.hpp"
#include "runtime/navigation/navmesh.hpp"
#include "runtime/navigation/path_request.hpp"

namespace sightline::inline navigation {

class ObstacleMap {
 public:
  struct Placed {
    const Obstacle* obstacle = nullptr;
    std::uint32_t index = 0;              // In the request.
    Billionths passes;                    // Of this traveller.
    std::vector<PointXZ> outline;         // With its clearance; empty if a walker starts in it.
    std::vector<std::uint32_t> polygons;  // Those that it stands on.
    bool is_heeded = false;
  };

  // Both must outlive the map's use.
  void reset(const Navmesh& navmesh, const PathRequest& request);

  // From now on heeds all that this leg of a path meets.
  void heed_those_met(const NavLocation& from, const PathStop& to);
  std::size_t heeded_count() const { return heeded_.size(); }
  const Placed& heeded(std::size_t index) const { return placed_[heeded_[index]]; }

  bool holds(const Placed& placed, const NavLocation& at) { return meets(placed, at, {at}); }
  // Whether the leg meets it, and does not start in it.
  bool enters(const Placed& placed, const NavLocation& from, const PathStop& to) {
    return meets(placed, from, to) && !holds(placed, from);
  }

  // The corners of its outline that lie on the polygons that it stands on.
  void add_corners(const Placed& placed, std::vector<NavLocation>& corners);

 private:
  Placed& place(std::size_t index);
  void grow(Placed& placed) const;
  void find_polygons(Placed& placed);
  bool meets(const Placed& placed, const NavLocation& from, const PathStop& to);
  ConvexRing ring_of(std::uint32_t polygon);

  const Navmesh* navmesh_ = nullptr;
  const PathRequest* request_ = nullptr;
  HeightBand band_;
  std::int64_t half_clearance_ = 0;
  std::vector<std::uint32_t> slots_;  // For each obstacle, its place below, if it has one yet.
  std::vector<Placed> placed_;        // Never shortened, so that their memory is used again.
  std::uint32_t placed_count_ = 0;
  std::vector<std::uint32_t> heeded_;
  std::vector<PointXZ> ring_;
  NavScratch scratch_;
};

}  // namespace sightline::inline navigation
