#include "harness/commands/map/panel.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "harness/scenario/door_settings.hpp"

namespace sightline::inline cmd_map {
namespace {

// Cells of one shade in a row make one rectangle. Its corners are whole pixels, so that it meets
// its neighbours without a seam.
void draw_cells(const CoverageMap& map, const Shading& shading, const Panel& panel,
                Picture& picture) {
  const std::vector<MapSpot>& spots = map.spots;
  const std::vector<std::size_t>& shades = shading.of_spots;
  const auto corner_of = [&](std::int64_t column, std::int64_t row) {
    const Xy at = panel.place(map.grid.corner +
                              Point{column * map.grid.cell.count, 0, row * map.grid.cell.count});
    return Xy{std::round(at.x), std::round(at.y)};
  };
  std::vector<std::vector<Polyline>> runs(shading.shades.size());
  for (std::size_t first = 0, end = 1; first < spots.size(); first = end++) {
    if (spots[first].storey != panel.storey) continue;
    const GroundCell& cell = *spots[first].cell;
    while (end < spots.size() && shades[end] == shades[first] &&
           spots[end].storey == panel.storey && spots[end].cell->row == cell.row &&
           spots[end].cell->column == spots[end - 1].cell->column + 1) {
      ++end;
    }
    const Xy from = corner_of(cell.column, cell.row);
    const Xy to = corner_of(spots[end - 1].cell->column + 1, cell.row + 1);
    runs[shades[first]].push_back(rectangle(from, to.x - from.x, to.y - from.y));
  }
  // Where two cells of a storey lie above each other, the worse one shows.
  for (std::size_t shade = runs.size(); shade-- > 0;) {
    if (runs[shade].empty()) continue;
    const auto& [meaning, paint] = shading.shades[shade];
    picture.marks.emplace_back(Picture::Area{std::move(runs[shade]), paint, meaning});
  }
}

void draw_walls(const Scenario& scenario, const std::vector<WallLine>& lines, const Panel& panel,
                Picture& picture) {
  std::set<std::uint32_t> door_objects;
  for (const Door& door : scenario.doors) {
    if (!never_opens(door)) door_objects.insert(door.object);
  }
  Picture::Strokes walls{.width = 1.5};
  Picture::Strokes doors{.width = 2.5, .colour = door_colour};
  for (const auto& [from, to, object] : lines) {
    Polyline line = panel.clipped(from, to);
    if (!line.empty())
      (door_objects.contains(object) ? doors : walls).lines.push_back(std::move(line));
  }
  if (!walls.lines.empty()) picture.marks.emplace_back(std::move(walls));
  if (!doors.lines.empty()) picture.marks.emplace_back(std::move(doors));
}

}  // namespace

Polyline Panel::clipped(Point from, Point to) const {
  const Xy start = place(from);
  const Xy way{place(to).x - start.x, place(to).y - start.y};
  double enters = 0;
  double leaves = 1;
  const auto clip = [&](double offset, double change, double size) {
    if (change == 0) {
      if (offset < 0 || offset > size) leaves = -1;
      return;
    }
    enters = std::max(enters, std::min(-offset / change, (size - offset) / change));
    leaves = std::min(leaves, std::max(-offset / change, (size - offset) / change));
  };
  clip(start.x - corner.x, way.x, width());
  clip(start.y - corner.y, way.y, height());
  if (enters > leaves) return {};
  return {{start.x + way.x * enters, start.y + way.y * enters},
          {start.x + way.x * leaves, start.y + way.y * leaves}};
}

void draw_panel(const CoverageMap& map, const Shading& shading, const std::vector<WallLine>& walls,
                const Panel& panel, Picture& picture) {
  draw_axes(panel, map.survey.scenario.space, picture);
  draw_cells(map, shading, panel, picture);
  draw_walls(map.survey.scenario, walls, panel, picture);
  draw_observers(map, panel, picture);
}

}  // namespace sightline::inline cmd_map
