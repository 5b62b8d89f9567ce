// Exact queries over a navmesh's polygons. Detour's own are not used: they round in floats, so
// their answers differ between machines and between the two directions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "runtime/core/point.hpp"
#include "runtime/navigation/box_tree.hpp"
#include "runtime/navigation/outline.hpp"
#include "runtime/navigation/scratch.hpp"

namespace sightline::inline navigation {

// A side of a polygon. It ends where the polygon's next edge starts.
struct NavEdge {
  Point start;
  // The polygon beyond, which has the same edge reversed in the XZ plane; `no_index` at a wall.
  std::uint32_t neighbour = no_index;
};

// Immutable once built, so threads and simulations may share one.
class Navmesh {
 public:
  Navmesh() = default;
  // Throws an InputError without a place if a polygon is misshapen.
  explicit Navmesh(OutlineSet set);

  // Nothing if no polygon lies within 1 m.
  std::optional<NavLocation> locate(Point feet) const;

  // Whether the line stays on linked polygons in the XZ plane and ends on the storey of `to`.
  bool line_is_clear(const NavLocation& from, const NavLocation& to, NavScratch& scratch) const;

  // The length in the XZ plane of the shortest path; nothing if there is none that measures at most
  // `limit`. These three know neither doors nor off-mesh links, as a PathFinder does.
  std::optional<Millimetres> path_length(const NavLocation& from, const NavLocation& to,
                                         Micrometres limit, NavScratch& scratch) const;

  // Appends the places where that path bends.
  std::optional<Millimetres> path_bends(const NavLocation& from, const NavLocation& to,
                                        Micrometres limit, NavScratch& scratch,
                                        std::vector<NavLocation>& bends) const;

  // Fills `points` with that path: both ends, each bend, and each place where the slope changes, so
  // that straight lines between them follow the surface. False, and no points, if there is no path.
  bool path_points(const NavLocation& from, const NavLocation& to, Micrometres limit,
                   NavScratch& scratch, std::vector<Point>& points) const;

  // The end of a straight step in the XZ plane; if a wall stops it, the nearest point to that end
  // on the polygons that the step crossed.
  NavLocation slide(const NavLocation& from, PointXZ to, NavScratch& scratch) const;

  // The floor straight above or below the point that is nearest in height, if so near.
  std::optional<NavLocation> floor_at(Point point, Micrometres within) const;

  // Appends the points of a clear line, without its start.
  void add_segment(const NavLocation& from, const NavLocation& to, NavScratch& scratch,
                   std::vector<Point>& points) const;
  // The point with the polygon's height there, or at its nearest point.
  NavLocation on_surface(std::uint32_t polygon, PointXZ at) const;

  // The linked polygons that a line touches. Valid until the scratch is used again.
  std::span<const std::uint32_t> polygons_along(const NavLocation& from, PointXZ to,
                                                NavScratch& scratch) const {
    flood(from.polygon, in_xz(from.at), to, no_index, scratch);
    return scratch.flooded_;
  }
  template <class Visit>
  void for_each_polygon_near(const Aabb& region, Visit visit) const {
    tree_.for_each_meeting(region, visit);
  }

  // A copy with these off-mesh links alone. One with an end that cannot be located is left out.
  Navmesh with_links(std::vector<NavLink> links) const;
  // Their ends are as located.
  const std::vector<NavLink>& links() const { return links_; }
  std::span<const NavLocation, 2> link_ends(std::uint32_t link) const {
    return std::span(link_ends_).subspan(std::size_t{2} * link).first<2>();
  }
  // The first link whose line passes so near to the point.
  std::optional<std::uint32_t> link_at(Point point, Micrometres reach) const;

  // How far the bake kept from walls, as its file states.
  Micrometres agent_radius() const { return agent_radius_; }

  std::uint32_t polygon_count() const { return static_cast<std::uint32_t>(polygons_.size()); }

  // Convex in the XZ plane and anticlockwise seen from above. Edges in a row may share a line.
  std::span<const NavEdge> edges(std::uint32_t polygon) const {
    const Polygon& range = polygons_[polygon];
    return {edges_.data() + range.first_edge, range.end_edge - range.first_edge};
  }

  // The triangles that give the polygon's heights.
  std::span<const NavTriangle> surface(std::uint32_t polygon) const {
    const Polygon& range = polygons_[polygon];
    return {triangles_.data() + range.first_triangle, range.end_triangle - range.first_triangle};
  }

 private:
  friend class PathSearch;
  friend class ObstacleSearch;
  template <class Search>
  friend class ViewSearch;

  struct Polygon {
    std::uint32_t first_edge = 0;
    std::uint32_t end_edge = 0;
    std::uint32_t first_triangle = 0;
    std::uint32_t end_triangle = 0;
    std::uint32_t island = no_index;  // Equal for polygons with a path between them.
  };

  // An edge as searches follow it.
  struct HalfEdge {
    PointXZ start;
    std::uint32_t next = 0;
    std::uint32_t twin = no_index;
    std::uint32_t polygon = 0;
    std::uint32_t corner = no_index;  // The corner at its start.
  };

  // A vertex on a wall with a half turn or more of floor round it: only there can a shortest path
  // bend. The floor runs anticlockwise from the first wall to the last.
  struct Corner {
    PointXZ at;
    PointXZ first_wall;
    PointXZ last_wall;
    std::uint32_t last_edge = 0;  // It starts here, in the polygon of the last wall.
    bool overlaps = false;        // The floor makes a whole turn or more.
  };

  void add_polygon(const Outline& outline, std::vector<std::uint32_t>& edge_of_link);
  void find_corner(std::uint32_t wall);
  void find_islands();
  void place_links(std::vector<NavLink> links);

  // The next edge clockwise that starts at the same vertex; `no_index` after the first wall.
  std::uint32_t clockwise(std::uint32_t edge) const {
    const std::uint32_t twin = half_edges_[edge].twin;
    return twin == no_index ? no_index : half_edges_[twin].next;
  }

  // Stamps and lists the polygons reached from `start` over edges that touch the segment, and
  // says whether `wanted` is among them; it stops there.
  bool flood(std::uint32_t start, PointXZ from, PointXZ to, std::uint32_t wanted,
             NavScratch& scratch) const;

  std::vector<Polygon> polygons_;
  std::vector<NavEdge> edges_;
  std::vector<HalfEdge> half_edges_;  // In step with `edges_`.
  std::vector<Corner> corners_;
  std::vector<NavTriangle> triangles_;
  BoxTree tree_;
  Micrometres agent_radius_;
  std::vector<NavLink> links_;
  std::vector<NavLocation> link_ends_;  // Two for each link.
  // Each polygon that holds an end, with that end; sorted.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends_by_polygon_;
};

}  // namespace sightline::inline navigation
