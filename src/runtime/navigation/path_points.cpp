// Lays a shortest path, which is found in the XZ plane, on the navmesh's surface.
#include <algorithm>
#include <cstdlib>

#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline navigation {
namespace {

// Heights come from floats, so a level floor or an even ramp wobbles by less than this.
constexpr std::int64_t height_noise = thousand;
// Points nearer together than this would give a segment no sure direction.
constexpr std::int64_t shortest_piece = 10 * thousand;

}  // namespace

void Navmesh::add_segment(const NavLocation& from, const NavLocation& to, NavScratch& scratch,
                          std::vector<Point>& points) const {
  using Crossing = NavScratch::Crossing;
  const PointXZ start = in_xz(from.at);
  const PointXZ way = in_xz(to.at) - start;
  const std::int64_t length = square_root(xz_dot(way, way));
  if (length == 0) return;

  std::vector<Crossing>& crossings = scratch.crossings_;
  crossings.clear();
  flood(from.polygon, start, in_xz(to.at), no_index, scratch);
  for (const std::uint32_t polygon : scratch.flooded_) {
    for (const NavTriangle& triangle : surface(polygon)) {
      for (std::size_t i = 0; i < 3; ++i) {
        const Point a = triangle[i];
        const Point b = triangle[(i + 1) % 3];
        const Int128 a_side = xz_cross(way, in_xz(a) - start);
        const Int128 b_side = xz_cross(way, in_xz(b) - start);
        if (sign(a_side) == sign(b_side)) continue;
        const int flip = sign(a_side - b_side);
        const Point at = part_way(a, b, a_side * flip, (a_side - b_side) * flip);
        const auto along = static_cast<std::int64_t>(xz_dot(in_xz(at) - start, way) / length);
        if (along < shortest_piece || along > length - shortest_piece) continue;
        crossings.push_back({along, at.y});
      }
    }
  }
  std::sort(crossings.begin(), crossings.end());
  const auto crowded = [](Crossing a, Crossing b) { return b.along - a.along < shortest_piece; };
  std::size_t kept = 0;
  for (const Crossing crossing : crossings) {
    if (kept == 0 || !crowded(crossings[kept - 1], crossing)) crossings[kept++] = crossing;
  }
  crossings.resize(kept);
  crossings.push_back({length, to.at.y});

  // A piece grows for as long as all the crossings that it spans lie on it.
  Crossing anchor{0, from.at.y};
  auto first = crossings.begin();
  for (auto end = first; end != crossings.end(); ++end) {
    const auto lies_on_piece = [&](Crossing middle) {
      const std::int64_t run = end->along - anchor.along;
      const Int128 off = Int128{middle.height - anchor.height} * run -
                         Int128{end->height - anchor.height} * (middle.along - anchor.along);
      return off * sign(off) <= Int128{height_noise} * run;
    };
    if (std::all_of(first, end, lies_on_piece)) continue;
    first = end;
    anchor = *(end - 1);
    const Point at = part_way(from.at, to.at, anchor.along, length);
    points.push_back({at.x, anchor.height, at.z});
  }
  points.push_back(to.at);
}

std::optional<Millimetres> Navmesh::path_bends(const NavLocation& from, const NavLocation& to,
                                               Micrometres limit, NavScratch& scratch,
                                               std::vector<NavLocation>& bends) const {
  const std::optional<Millimetres> length = path_length(from, to, limit, scratch);
  if (!length) return length;
  PointXZ last = in_xz(from.at);
  const std::vector<std::uint32_t>& passed = scratch.bends_;
  for (std::size_t i = 0; i < passed.size(); ++i) {
    const Corner& corner = corners_[passed[i]];
    const PointXZ next = i + 1 < passed.size() ? corners_[passed[i + 1]].at : in_xz(to.at);
    if (goes_straight_on(last, corner.at, next) && !corner.overlaps) continue;
    bends.push_back(on_surface(half_edges_[corner.last_edge].polygon, corner.at));
    last = corner.at;
  }
  return length;
}

bool Navmesh::path_points(const NavLocation& from, const NavLocation& to, Micrometres limit,
                          NavScratch& scratch, std::vector<Point>& points) const {
  points.clear();
  std::vector<NavLocation>& stops = scratch.stops_;
  stops.assign(1, from);
  if (!path_bends(from, to, limit, scratch, stops)) return false;
  stops.push_back(to);
  points.push_back(from.at);
  for (std::size_t i = 1; i < stops.size(); ++i)
    add_segment(stops[i - 1], stops[i], scratch, points);
  return true;
}

}  // namespace sightline::inline navigation
