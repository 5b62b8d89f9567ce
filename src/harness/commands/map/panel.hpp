// One storey under one shading, with its coordinates.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/commands/map/coverage_map.hpp"
#include "harness/commands/map/walls.hpp"

namespace sightline::inline cmd_map {

inline constexpr Rgb door_colour = 0x00a04a;
inline constexpr Rgb route_colour = 0x0a3f9e;

struct Panel {
  // Room for the coordinates.
  static constexpr double left_margin = 46;
  static constexpr double bottom_margin = 24;

  GridXZ part;  // Of the map's grid: the cells that the panel shows.
  std::size_t storey = 0;
  Xy corner;
  double cell = 1;  // In pixels.

  double width() const {
    return place({part.corner.x + part.columns * part.cell.count}).x - corner.x;
  }
  double height() const {
    return place({0, 0, part.corner.z + part.rows * part.cell.count}).y - corner.y;
  }
  Xy place(Point at) const {
    const double scale = cell / static_cast<double>(part.cell.count);
    return {corner.x + static_cast<double>(at.x - part.corner.x) * scale,
            corner.y + static_cast<double>(at.z - part.corner.z) * scale};
  }
  // The part of a line that lies in the panel; empty if none does.
  Polyline clipped(Point from, Point to) const;
};

void draw_panel(const CoverageMap& map, const Shading& shading, const std::vector<WallLine>& walls,
                const Panel& panel, Picture& picture);

// Lines across the panel, with their coordinates in the author's space.
void draw_axes(const Panel& panel, Space space, Picture& picture);
// "Seen from above, in m: +X is right, +Z is down."
std::string axes_text(Space space);

// Each with its route and its name.
void draw_observers(const CoverageMap& map, const Panel& panel, Picture& picture);
void draw_arrowhead(Xy at, Millidegrees facing, Picture& picture);
void draw_route(const std::vector<Polyline>& lines, Picture& picture);

}  // namespace sightline::inline cmd_map
