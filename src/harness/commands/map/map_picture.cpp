#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/commands/map/map_report.hpp"
#include "harness/commands/map/walls.hpp"
#include "harness/scenario/play/judge_behavior.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_map {
namespace {

constexpr int margin = 24;
constexpr int usual_width = 1400;
constexpr int text_line = static_cast<int>(Picture::line_height);
constexpr Paint unwalkable{0xe9ebee, Paint::Texture::dots, 0x7d848d};
constexpr Rgb door_grey = 0x8f969e;
constexpr std::size_t most_names = 24;

// Where one storey is drawn.
struct Panel {
  const Floorplan& plan;
  std::size_t storey;
  Xy corner;
  double cell;  // Whole pixels, so that cells meet without seams.

  double width() const { return cell * static_cast<double>(plan.columns); }
  double height() const { return cell * static_cast<double>(plan.rows); }
  double pixels(double micrometres) const {
    return micrometres * cell / static_cast<double>(plan.cell.count);
  }
  Xy place(Point at) const {
    const Point offset = at - plan.corner;
    return {corner.x + pixels(static_cast<double>(offset.x)),
            corner.y + pixels(static_cast<double>(offset.z))};
  }
  // The part of a line that lies in the panel; empty if none does.
  Polyline clipped(Xy from, Xy to) const {
    double enters = 0;
    double leaves = 1;
    const auto clip = [&](double start, double change, double size) {
      if (change == 0) {
        if (start < 0 || start > size) leaves = -1;
        return;
      }
      enters = std::max(enters, std::min(-start / change, (size - start) / change));
      leaves = std::min(leaves, std::max(-start / change, (size - start) / change));
    };
    clip(from.x - corner.x, to.x - from.x, width());
    clip(from.y - corner.y, to.y - from.y, height());
    if (enters > leaves) return {};
    return {between(from, to, enters), between(from, to, leaves)};
  }
  static Xy between(Xy from, Xy to, double share) {
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
  }
};

// Dark on a pale edge, so that it shows on every shade.
void draw_lines(const std::vector<Polyline>& lines, double width, Picture& picture) {
  if (lines.empty()) return;
  picture.marks.emplace_back(Picture::Strokes{lines, width + 2, paper});
  picture.marks.emplace_back(Picture::Strokes{lines, width, ink});
}

void draw_patch(Xy corner, double width, double height, Paint paint, Picture& picture) {
  Polyline outline = rectangle(corner, width, height);
  picture.marks.emplace_back(Picture::Area{{outline}, paint});
  outline.push_back(corner);
  picture.marks.emplace_back(Picture::Strokes{{outline}});
}

void draw_cells(const CoverageMap& map, const Panel& panel, Picture& picture) {
  const std::vector<MapSpot>& spots = map.plan.spots;
  const std::vector<std::size_t>& shades = map.shading.of_spots;
  std::vector<std::vector<Polyline>> runs(map.shading.shades.size());
  for (std::size_t first = 0, end = 1; first < spots.size(); first = end++) {
    const MapSpot& spot = spots[first];
    if (spot.storey != panel.storey) continue;
    while (end < spots.size() && shades[end] == shades[first] && spots[end].storey == spot.storey &&
           spots[end].row == spot.row && spots[end].column == spots[end - 1].column + 1) {
      ++end;
    }
    runs[shades[first]].push_back(
        rectangle({panel.corner.x + panel.cell * static_cast<double>(spot.column),
                   panel.corner.y + panel.cell * static_cast<double>(spot.row)},
                  panel.cell * static_cast<double>(end - first), panel.cell));
  }
  for (std::size_t shade = 0; shade < runs.size(); ++shade) {
    if (runs[shade].empty()) continue;
    const auto& [meaning, paint] = map.shading.shades[shade];
    picture.marks.emplace_back(Picture::Area{std::move(runs[shade]), paint, meaning});
  }
}

void draw_walls(const CoverageMap& map, const Panel& panel, Picture& picture) {
  if (!map.scenario.level.collision) return;
  std::set<std::uint32_t> door_objects;
  for (const Door& door : map.scenario.doors) door_objects.insert(door.object);
  Picture::Strokes walls{.width = 1.5};
  Picture::Strokes doors{.width = 1.5, .colour = door_grey};
  for (const auto& [from, to, object] :
       find_walls(map.scenario.level.collision->mesh(), map.plan, panel.storey)) {
    Polyline line = panel.clipped(panel.place(from), panel.place(to));
    if (!line.empty())
      (door_objects.contains(object) ? doors : walls).lines.push_back(std::move(line));
  }
  if (!doors.lines.empty()) picture.marks.emplace_back(std::move(doors));
  if (!walls.lines.empty()) picture.marks.emplace_back(std::move(walls));
}

// An arrowhead, solid on the observer's own storey and hollow on the others.
void draw_arrowhead(Xy at, Millidegrees facing, bool is_solid, Picture& picture) {
  const Point ahead = turn(rotation(to_nanodegrees(facing)), metres(1), {});
  const Xy unit{static_cast<double>(ahead.x) / million, static_cast<double>(ahead.z) / million};
  const auto head = [&](double size, Rgb colour) {
    const auto corner = [&](double forward, double right) {
      return Xy{at.x + size * (forward * unit.x - right * unit.y),
                at.y + size * (forward * unit.y + right * unit.x)};
    };
    picture.marks.emplace_back(
        Picture::Area{{{corner(3, 0), corner(-1, 1.4), corner(-1, -1.4)}}, {colour}});
  };
  head(7, paper);
  head(5, ink);
  if (!is_solid) head(3.5, paper);
}

void draw_patrols(const CoverageMap& map, const Panel& panel, Picture& picture) {
  std::vector<Polyline> segments;
  for (const MapObserver& patrol : map.patrols) {
    for (std::size_t index = 1; index < patrol.route.size(); ++index) {
      if (map.plan.storey_of(patrol.route[index]) != panel.storey) continue;
      Polyline segment =
          panel.clipped(panel.place(patrol.route[index - 1]), panel.place(patrol.route[index]));
      if (!segment.empty()) segments.push_back(std::move(segment));
    }
  }
  draw_lines(segments, 2, picture);
  for (const MapObserver& patrol : map.patrols) {
    const Xy at = panel.place(patrol.pose.feet);
    if (panel.clipped(at, at).empty()) continue;
    const bool is_here = map.plan.storey_of(patrol.pose.feet) == panel.storey;
    draw_arrowhead(at, patrol.pose.facing + patrol.pose.head, is_here, picture);
    if (!is_here || map.patrols.size() > most_names) continue;
    const std::string& name = map.scenario.name_of(patrol.observer);
    const double width = Picture::letter_width * static_cast<double>(name.size());
    const double left = std::min(at.x - width / 2, panel.corner.x + panel.width() - width);
    picture.marks.emplace_back(Picture::Text{{std::max(left, panel.corner.x), at.y + 34}, name});
  }
}

// How many panels go in a row, and the pixels of a cell: the largest that fit about a page.
std::pair<std::int64_t, std::int64_t> arrange(const Floorplan& plan, std::int64_t panels) {
  std::pair<std::int64_t, std::int64_t> best{1, 0};
  const std::int64_t room_down = 900 + 250 * (panels - 1);
  for (std::int64_t across = 1; across <= std::min<std::int64_t>(panels, 4); ++across) {
    const std::int64_t cell =
        std::min((usual_width - margin * (across + 1)) / (across * plan.columns),
                 room_down / (divide_up(panels, across) * plan.rows));
    if (cell > best.second) best = {across, cell};
  }
  return {best.first, std::max<std::int64_t>(best.second, 1)};
}

// What the author's space calls one of our axes: "+X", "-Y".
std::string axis_text(Point axis, Space space) {
  const auto [x, y, z] = to_space(axis, space);
  return {x + y + z > 0 ? '+' : '-', x != 0 ? 'X' : y != 0 ? 'Y' : 'Z'};
}

// Each of these returns the height at which the page goes on.
double draw_scale(const CoverageMap& map, const Panel& panel, double y, Picture& picture) {
  std::int64_t length = map.plan.cell.count;
  for (std::int64_t power = 10'000; power < max_coordinate.count; power *= 10) {
    for (const std::int64_t round : {power, 2 * power, 5 * power}) {
      if (panel.pixels(static_cast<double>(round)) <= 240) length = round;
    }
  }
  const double end = margin + panel.pixels(static_cast<double>(length));
  picture.marks.emplace_back(
      Picture::Strokes{{{{margin, y - 10}, {margin, y}, {end, y}, {end, y - 10}}}, 2});
  picture.marks.emplace_back(
      Picture::Text{{end + 12, y},
                    fmt::format("{}. Seen from above: {} is right, {} is down.",
                                margin_text({length}, map.scenario.space),
                                axis_text({1, 0, 0}, map.scenario.space),
                                axis_text({0, 0, 1}, map.scenario.space))});
  return y + text_line;
}

double draw_legend(const CoverageMap& map, double top, Picture& picture) {
  std::int64_t entries = 0;
  const auto add = [&](const std::string& text) {
    const std::int64_t row = entries / 2;
    const Xy corner{margin + static_cast<double>(entries++ % 2) * 560,
                    top + static_cast<double>(row) * (text_line + 4)};
    picture.marks.emplace_back(Picture::Text{{corner.x + 48, corner.y + 17}, text});
    return corner;
  };
  const auto middle = [](Xy corner) { return Xy{corner.x + 14, corner.y + 10}; };
  const std::vector<std::string> lines = legend_lines(map);
  for (std::size_t shade = 0; shade < lines.size(); ++shade) {
    if (lines[shade].empty()) continue;
    draw_patch(add(lines[shade]), 36, 20, map.shading.shades[shade].paint, picture);
  }
  draw_patch(add("nowhere to stand"), 36, 20, unwalkable, picture);
  draw_arrowhead(middle(add("observer, pointing where it looks")), {}, true, picture);
  if (map.plan.storeys.size() > 1) {
    draw_arrowhead(middle(add("observer on another storey")), {}, false, picture);
  }
  if (!map.scenario.doors.empty()) {
    const Xy at = add("a box that is there only at times");
    picture.marks.emplace_back(
        Picture::Strokes{{{{at.x, at.y + 10}, {at.x + 36, at.y + 10}}}, 1.5, door_grey});
  }
  const auto moves = [](const MapObserver& patrol) { return patrol.route.size() > 1; };
  if (std::any_of(map.patrols.begin(), map.patrols.end(), moves)) {
    const Xy at = add("an observer's route");
    draw_lines({{{at.x, at.y + 10}, {at.x + 36, at.y + 10}}}, 2, picture);
  }
  return top + static_cast<double>(divide_up<std::int64_t>(entries, 2)) * (text_line + 4);
}

}  // namespace

Picture draw(const CoverageMap& map) {
  Picture picture{.title = map.captions.front()};
  double y = margin - 8;
  double right = 1100;
  for (const std::string& caption : map.captions) {
    picture.marks.emplace_back(Picture::Text{{margin, y += text_line}, caption});
    right = std::max(right, margin + Picture::letter_width * static_cast<double>(caption.size()));
  }

  std::set<std::size_t> storeys;
  for (const MapSpot& spot : map.plan.spots) storeys.insert(spot.storey);
  const auto [across, cell] = arrange(map.plan, std::ssize(storeys));
  const bool has_headings = map.plan.storeys.size() > 1;
  Panel panel{map.plan, 0, {}, static_cast<double>(cell)};
  std::int64_t drawn = 0;
  for (const std::size_t storey : storeys) {
    panel.storey = storey;
    if (drawn++ % across == 0) {
      panel.corner = {margin, y + margin + (has_headings ? text_line : 0)};
    } else {
      panel.corner.x += std::max(panel.width(), 300.0) + margin;
    }
    if (has_headings) {
      picture.marks.emplace_back(
          Picture::Text{{panel.corner.x, panel.corner.y - 10}, storey_text(map, storey)});
    }
    draw_patch(panel.corner, panel.width(), panel.height(), unwalkable, picture);
    draw_cells(map, panel, picture);
    draw_walls(map, panel, picture);
    draw_patrols(map, panel, picture);
    y = panel.corner.y + panel.height();
    right = std::max(right, panel.corner.x + panel.width());
  }
  y = draw_legend(map, draw_scale(map, panel, y + text_line + 10, picture), picture);
  picture.width = static_cast<int>(right) + margin;
  picture.height = static_cast<int>(y) + margin;
  return picture;
}

}  // namespace sightline::inline cmd_map
