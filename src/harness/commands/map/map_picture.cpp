// The page: captions, panels, legends and the table of observers.
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "harness/commands/map/font.hpp"
#include "harness/commands/map/panel.hpp"

namespace sightline::inline cmd_map {
namespace {

constexpr double page_margin = 28;
constexpr double body_size = 16;
constexpr double body_line = 24;

// All storeys show the same columns, so that they line up, but each only the rows that it needs.
std::vector<Panel> storey_panels(const CoverageMap& map) {
  std::map<std::size_t, RegionXZ> regions;
  RegionXZ whole;
  const Micrometres border = metres(1) + map.grid.cell;
  for (const MapSpot& spot : map.spots) {
    regions[spot.storey].include(spot.cell->feet, border);
    whole.include(spot.cell->feet, border);
  }
  std::vector<Panel> panels;
  panels.reserve(regions.size());
  for (const auto& [storey, region] : regions) {
    panels.push_back(
        {GridXZ::covering({whole.min_x, region.min_z, whole.max_x, region.max_z}, map.grid.cell),
         storey});
  }
  return panels;
}

class MapPage {
 public:
  explicit MapPage(const CoverageMap& map) : map_(map), picture_{.title = map.captions.front()} {}

  Picture draw() {
    write(page_margin, y_ += 24, map_.captions.front(), 24);
    y_ += 4;
    for (std::size_t index = 1; index < map_.captions.size(); ++index)
      write(page_margin, y_ += body_line - 2, map_.captions[index], body_size - 1, pale_ink);
    draw_panels();
    draw_key();
    draw_table();
    picture_.width = static_cast<int>(right_ + page_margin);
    picture_.height = static_cast<int>(y_ + page_margin);
    return std::move(picture_);
  }

 private:
  // Returns where it ends.
  double write(double x, double y, const std::string& text, double size = body_size,
               Rgb colour = ink) {
    picture_.marks.emplace_back(Picture::Text{{x, y}, text, size, colour});
    right_ = std::max(right_, x + text_width(text, size));
    return x + text_width(text, size);
  }

  // Returns the height at which it ends.
  double draw_legend(const Shading& shading, double x, double y) {
    write(x, y += 20, shading.title, 19);
    y += 4;
    for (std::size_t shade = 0; shade < shading.shades.size(); ++shade) {
      const std::string line = map_.legend_line(shading, shade, "m²");
      if (line.empty()) continue;
      y += body_line - 1;
      picture_.marks.emplace_back(
          Picture::Area{{rectangle({x, y - 14}, 26, 17)}, shading.shades[shade].paint});
      write(x + 34, y, line);
    }
    return y;
  }

  // A column for each shading, under its legend, and a row for each storey.
  void draw_panels() {
    constexpr double least_column = 430;
    std::vector<Panel> panels = storey_panels(map_);
    const bool is_alone = map_.shadings.size() == 1;
    std::int64_t rows = 0;
    for (const Panel& panel : panels) rows = std::max(rows, panel.part.rows);
    const auto columns = static_cast<double>(panels.front().part.columns);
    const double cell = std::min((is_alone ? 900 : 450) / columns,
                                 (is_alone ? 800 : 600) / static_cast<double>(rows));
    const double pitch =
        std::round(std::max(least_column, cell * columns + Panel::left_margin + 16));
    const auto left_of = [&](std::size_t column) {
      return page_margin + Panel::left_margin - 16 + pitch * static_cast<double>(column);
    };
    const double top = y_ + 22;
    for (std::size_t column = 0; column < map_.shadings.size(); ++column)
      y_ = std::max(y_, draw_legend(map_.shadings[column], left_of(column), top));
    for (Panel& panel : panels) {
      y_ += 18;
      if (map_.storeys.size() > 1)
        write(left_of(0), (y_ += body_line) - 8, map_.storey_text(panel.storey));
      panel.cell = cell;
      const std::vector<WallLine> walls = find_walls(map_, panel.storey);
      for (std::size_t column = 0; column < map_.shadings.size(); ++column) {
        panel.corner = {left_of(column), std::round(y_)};
        draw_panel(map_, map_.shadings[column], walls, panel, picture_);
      }
      right_ = std::max(right_, panel.corner.x + panel.width());
      y_ += panel.height() + Panel::bottom_margin;
    }
  }

  void draw_key() {
    y_ += body_line + 4;
    double x = page_margin;
    const auto stroke = [&] { return std::vector<Polyline>{{{x, y_ - 5}, {x + 26, y_ - 5}}}; };
    const auto name = [&](const std::string& text) {
      x = write(x + 34, y_, text, body_size - 1) + 26;
    };
    draw_arrowhead({x + 10, y_ - 5}, {}, picture_);
    name(map_.survey.question.at ? "observer" : "observer at the start");
    const auto moves = [](const MapObserver& one) { return one.route.size() > 1; };
    if (std::ranges::any_of(map_.survey.observers, moves)) {
      draw_route(stroke(), picture_);
      name("its route");
    }
    picture_.marks.emplace_back(Picture::Strokes{stroke(), 1.5});
    name("wall");
    if (!map_.survey.scenario.doors.empty()) {
      picture_.marks.emplace_back(Picture::Strokes{stroke(), 2.5, door_colour});
      name("door, or what else comes, goes or moves");
    }
    write(page_margin, y_ += body_line,
          axes_text(map_.survey.scenario.space) + " White is no ground to stand on.", body_size - 1,
          pale_ink);
  }

  void draw_table() {
    constexpr std::size_t most_rows = 41;
    std::vector<std::vector<std::string>> table = observer_table(map_);
    if (table.size() <= 2 || table.size() > most_rows) return;
    for (std::string& heading : table.front()) {
      if (heading.ends_with("m2")) heading.replace(heading.size() - 1, 1, "²");
    }
    const double top = y_ + 20;
    const std::size_t columns = table.front().size();
    double x = page_margin;
    for (std::size_t column = 0; column < columns; ++column) {
      double width = 0;
      for (const auto& row : table) width = std::max(width, text_width(row[column], body_size));
      y_ = top;
      for (const auto& row : table) {
        y_ += body_line + (&row == &table[1] ? 6 : 0);
        const bool is_number = column > 0 && column + 1 < columns;
        if (row[column].empty()) continue;
        write(x + (is_number ? width - text_width(row[column], body_size) : 0), y_, row[column],
              body_size, &row == table.data() ? pale_ink : ink);
      }
      x += width + (width > 0 ? 32 : 0);
    }
    const double rule = top + body_line + 8.5;
    picture_.marks.emplace_back(
        Picture::Strokes{{{{page_margin, rule}, {x - 32, rule}}}, 1, pale_ink});
  }

  const CoverageMap& map_;
  Picture picture_;
  double y_ = page_margin - 4;
  double right_ = 0;
};

}  // namespace

Picture draw(const CoverageMap& map) {
  return MapPage(map).draw();
}

}  // namespace sightline::inline cmd_map
