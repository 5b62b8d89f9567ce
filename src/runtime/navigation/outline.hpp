// Polygons as a file gives them, and the steps that make them fit exactly. Stored corners are
// floats, so what was one point, one line or convex in the bake may be slightly off.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/core/point.hpp"
#include "runtime/navigation/nav_link.hpp"

namespace sightline::inline navigation {

inline constexpr std::uint32_t no_index = UINT32_MAX;

using NavTriangle = std::array<Point, 3>;

// It ends where the next side of its outline starts.
struct OutlineSide {
  Point start;
  std::uint32_t link = no_index;  // Exactly two sides, which run opposite ways, share a number.
  bool on_seam = false;           // It may meet a polygon of another tile.
};

struct Outline {
  std::vector<OutlineSide> sides;  // Anticlockwise seen from above.
  std::uint32_t tile = 0;
  Micrometres climb;
  std::uint32_t first_triangle = 0;  // Its heights; there is at least one triangle.
  std::uint32_t end_triangle = 0;

  Point corner(std::size_t index) const { return sides[index % sides.size()].start; }
};

struct OutlineSet {
  std::vector<Outline> outlines;
  std::vector<NavTriangle> triangles;
  std::uint32_t link_count = 0;
  std::vector<NavLink> off_mesh_links;
  Micrometres agent_radius;
};

// The most by which two floats may differ, on this navmesh, and stand for one coordinate.
Micrometres rounding_slack(const OutlineSet& set);

// Gives the coordinates of seam corners that differ by no more than `slack` one value.
void weld_seams(OutlineSet& set, Micrometres slack);

// Leaves only convex outlines that have an area: a flat one joins its neighbour, and one with a
// dent within `slack` is cut up. A triangle that faces down is left out, and any other is refused.
void make_convex(OutlineSet& set, Micrometres slack);

// Links the sides that face each other over a seam, and splits them so that links join whole sides.
void link_seams(OutlineSet& set);

// Throws an InputError that says where the polygon is.
[[noreturn]] void refuse_outline(const Outline& outline, const char* fault);

}  // namespace sightline::inline navigation
