#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "harness/commands/map/font.hpp"
#include "harness/commands/map/panel.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline cmd_map {
namespace {

constexpr double coordinate_size = 13;
constexpr Rgb grid_grey = 0xe1e3e8;

// One of our axes, as the author's space has it.
struct SpaceAxis {
  SpaceAxis(Point ours, Space space) {
    const auto [x, y, z] = to_space(ours, space);
    sign = x + y + z;
    letter = x != 0 ? 'X' : y != 0 ? 'Y' : 'Z';
  }

  std::int64_t sign;
  char letter;
};

// Calls visit(micrometres, label) for each multiple of a round number of the space's units.
template <class Visit>
void visit_round_places(std::int64_t from, std::int64_t length, double least_step, SpaceAxis axis,
                        Space space, const Visit& visit) {
  // All in millionths of a unit.
  const auto units = [&](std::int64_t micrometres) { return in_units({micrometres}, space); };
  const double per_micrometre = static_cast<double>(units(million)) / million;
  std::int64_t step = 10'000;
  for (int index = 0; static_cast<double>(step) < least_step * per_micrometre; ++index)
    step = index % 3 == 1 ? step / 2 * 5 : step * 2;
  for (std::int64_t at = divide_up(units(from), step) * step; at <= units(from + length);
       at += step)
    visit(std::llround(static_cast<double>(at) / per_micrometre), decimal_text(at * axis.sign, 6));
}

}  // namespace

void draw_axes(const Panel& panel, Space space, Picture& picture) {
  constexpr double least_pixels_apart = 58;
  const GridXZ& part = panel.part;
  const double step = least_pixels_apart / panel.cell * static_cast<double>(part.cell.count);
  const double bottom = panel.corner.y + panel.height();
  Picture::Strokes grid{.colour = grid_grey};
  const auto label = [&](double x, double y, const std::string& text) {
    picture.marks.emplace_back(Picture::Text{{x, y}, text, coordinate_size, pale_ink});
  };
  visit_round_places(part.corner.x, part.columns * part.cell.count, step, {{1, 0, 0}, space}, space,
                     [&](std::int64_t at, const std::string& text) {
                       const double x = panel.place({at, 0, 0}).x;
                       grid.lines.push_back({{x, panel.corner.y}, {x, bottom + 4}});
                       label(x - text_width(text, coordinate_size) / 2, bottom + 18, text);
                     });
  visit_round_places(part.corner.z, part.rows * part.cell.count, step, {{0, 0, 1}, space}, space,
                     [&](std::int64_t at, const std::string& text) {
                       const Xy left{panel.corner.x - 4, panel.place({0, 0, at}).y};
                       grid.lines.push_back({left, {panel.corner.x + panel.width(), left.y}});
                       label(left.x - 3 - text_width(text, coordinate_size), left.y + 4.5, text);
                     });
  picture.marks.emplace_back(std::move(grid));
  Polyline frame = rectangle(panel.corner, panel.width(), panel.height());
  frame.push_back(panel.corner);
  picture.marks.emplace_back(Picture::Strokes{{frame}, 1, 0xaeb3bc});
}

std::string axes_text(Space space) {
  const SpaceAxis right({1, 0, 0}, space);
  const SpaceAxis down({0, 0, 1}, space);
  return fmt::format("Seen from above, in {}: {}{} is right, {}{} is down.", length_unit(space),
                     right.sign > 0 ? '+' : '-', right.letter, down.sign > 0 ? '+' : '-',
                     down.letter);
}

}  // namespace sightline::inline cmd_map
