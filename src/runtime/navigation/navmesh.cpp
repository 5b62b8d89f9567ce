#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline navigation {

Navmesh::Navmesh(OutlineSet set) : agent_radius_(set.agent_radius) {
  const Micrometres slack = rounding_slack(set);
  weld_seams(set, slack);
  make_convex(set, slack);
  link_seams(set);

  triangles_ = std::move(set.triangles);
  std::vector<std::uint32_t> edge_of_link(set.link_count, no_index);
  std::vector<NavBox> boxes;
  for (const Outline& outline : set.outlines) {
    add_polygon(outline, edge_of_link);
    NavBox& box = boxes.emplace_back(NavBox{outline.corner(0), outline.corner(0)});
    for (const OutlineSide& side : outline.sides) box.include(side.start);
    for (const NavTriangle& triangle : surface(polygon_count() - 1)) {
      for (const Point corner : triangle) box.include(corner);
    }
  }
  tree_ = BoxTree(boxes);
  for (std::uint32_t edge = 0; edge < half_edges_.size(); ++edge) {
    if (half_edges_[edge].twin == no_index) find_corner(edge);
  }
  find_islands();
  place_links(std::move(set.off_mesh_links));
}

void Navmesh::add_polygon(const Outline& outline, std::vector<std::uint32_t>& edge_of_link) {
  const std::uint32_t polygon = polygon_count();
  const auto first = static_cast<std::uint32_t>(edges_.size());
  const auto end = static_cast<std::uint32_t>(first + outline.sides.size());
  polygons_.push_back({first, end, outline.first_triangle, outline.end_triangle});
  for (std::uint32_t edge = first; edge < end; ++edge) {
    const OutlineSide& side = outline.sides[edge - first];
    edges_.push_back({side.start});
    half_edges_.push_back(
        {in_xz(side.start), edge + 1 == end ? first : edge + 1, no_index, polygon});
    if (side.link == no_index) continue;
    const std::uint32_t twin = edge_of_link[side.link];
    edge_of_link[side.link] = edge;
    if (twin == no_index) continue;
    half_edges_[edge].twin = twin;
    half_edges_[twin].twin = edge;
    edges_[edge].neighbour = half_edges_[twin].polygon;
    edges_[twin].neighbour = polygon;
  }
}

// Looks at the vertex where `wall` ends.
void Navmesh::find_corner(std::uint32_t wall) {
  Corner corner;
  corner.last_edge = half_edges_[wall].next;
  corner.at = half_edges_[corner.last_edge].start;
  corner.last_wall = half_edges_[wall].start - corner.at;

  // No polygon takes more than a half turn, so none of these can be stepped over.
  int half_turns = 0;
  for (std::uint32_t edge = corner.last_edge; edge != no_index; edge = clockwise(edge)) {
    corner.first_wall = half_edges_[half_edges_[edge].next].start - corner.at;
    const int side = sign(xz_cross(corner.last_wall, corner.first_wall));
    if (half_turns % 2 == 0 ? side >= 0 : side <= 0) ++half_turns;
  }
  if (half_turns == 0) return;
  corner.overlaps = half_turns > 1;
  for (std::uint32_t edge = corner.last_edge; edge != no_index; edge = clockwise(edge)) {
    half_edges_[edge].corner = static_cast<std::uint32_t>(corners_.size());
  }
  corners_.push_back(corner);
}

void Navmesh::find_islands() {
  std::vector<std::uint32_t> pending;
  for (std::uint32_t island = 0; island < polygon_count(); ++island) {
    pending.push_back(island);
    while (!pending.empty()) {
      const std::uint32_t polygon = pending.back();
      pending.pop_back();
      if (polygon == no_index || polygons_[polygon].island != no_index) continue;
      polygons_[polygon].island = island;
      for (const NavEdge& edge : edges(polygon)) pending.push_back(edge.neighbour);
    }
  }
}

// Flooding treats both ends alike, and needs no special case for a line that runs along an edge
// or through a vertex.
bool Navmesh::flood(std::uint32_t start, PointXZ from, PointXZ to, std::uint32_t wanted,
                    NavScratch& scratch) const {
  if (scratch.polygon_stamps_.size() < polygons_.size()) {
    scratch.polygon_stamps_.resize(polygons_.size());
    scratch.flooded_.reserve(polygons_.size());
  }
  const std::uint64_t stamp = ++scratch.stamp_;
  scratch.polygon_stamps_[start] = stamp;
  scratch.flooded_.assign(1, start);
  for (std::size_t i = 0; i < scratch.flooded_.size(); ++i) {
    const std::span<const NavEdge> ring = edges(scratch.flooded_[i]);
    PointXZ a = in_xz(ring.back().start);
    int a_side = sign(xz_area(from, to, a));
    std::uint32_t beyond = ring.back().neighbour;
    for (const NavEdge& next : ring) {
      const PointXZ b = in_xz(next.start);
      const int b_side = sign(xz_area(from, to, b));
      if (a_side * b_side <= 0 && beyond != no_index && scratch.polygon_stamps_[beyond] != stamp) {
        const int from_side = sign(xz_area(a, b, from));
        const int to_side = sign(xz_area(a, b, to));
        if (from_side != to_side || (to_side == 0 && collinear_segments_meet(a, b, from, to))) {
          if (beyond == wanted) return true;
          scratch.polygon_stamps_[beyond] = stamp;
          scratch.flooded_.push_back(beyond);
        }
      }
      a = b;
      a_side = b_side;
      beyond = next.neighbour;
    }
  }
  return false;
}

bool Navmesh::line_is_clear(const NavLocation& from, const NavLocation& to,
                            NavScratch& scratch) const {
  if (from.polygon == to.polygon) return true;
  return polygons_[from.polygon].island == polygons_[to.polygon].island &&
         flood(from.polygon, in_xz(from.at), in_xz(to.at), to.polygon, scratch);
}

}  // namespace sightline::inline navigation
