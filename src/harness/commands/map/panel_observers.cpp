#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/commands/map/font.hpp"
#include "harness/commands/map/panel.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_map {
namespace {

constexpr std::size_t most_names = 24;
constexpr double name_size = 15;

// A name goes beside its observer, where it is furthest from all that was put down before.
class NameLayout {
 public:
  explicit NameLayout(const Panel& panel) : panel_(panel) {}

  void avoid(Xy middle, double width) { taken_.emplace_back(middle, width); }

  Xy place(Xy at, double width) {
    const double aside = width / 2 + 15;
    Xy best = at;
    double most_room = -1e9;
    for (const Xy shift : {Xy{0, 22}, Xy{0, -22}, Xy{aside, 0}, Xy{-aside, 0}}) {
      const Xy middle{
          std::max(panel_.corner.x + width / 2 + 2,
                   std::min(at.x + shift.x, panel_.corner.x + panel_.width() - width / 2 - 2)),
          std::max(panel_.corner.y + 10,
                   std::min(at.y + shift.y, panel_.corner.y + panel_.height() - 10))};
      double room = 2;
      for (const auto& [other, other_width] : taken_) {
        room = std::min(room, std::max(std::abs(middle.x - other.x) - (width + other_width) / 2,
                                       std::abs(middle.y - other.y) - 19));
      }
      if (room > most_room) best = middle;
      most_room = std::max(most_room, room);
    }
    avoid(best, width);
    return {best.x - width / 2, best.y + 5};
  }

 private:
  const Panel& panel_;
  std::vector<std::pair<Xy, double>> taken_;
};

// The stretches of a route that lie on the panel's storey.
std::vector<Polyline> route_lines(const CoverageMap& map, const MapObserver& observer,
                                  const Panel& panel) {
  std::vector<Polyline> lines;
  bool goes_on = false;
  for (std::size_t index = 1; index < observer.route.size(); ++index) {
    const Polyline step = storey_of(map.storeys, observer.route[index]) == panel.storey
                              ? panel.clipped(observer.route[index - 1], observer.route[index])
                              : Polyline{};
    if (!step.empty() && !goes_on) lines.push_back({step.front()});
    goes_on = !step.empty();
    if (goes_on) lines.back().push_back(step.back());
  }
  return lines;
}

}  // namespace

// Dark on a pale edge, so that it shows on every shade.
void draw_route(const std::vector<Polyline>& lines, Picture& picture) {
  if (lines.empty()) return;
  picture.marks.emplace_back(Picture::Strokes{lines, 3.5, paper});
  picture.marks.emplace_back(Picture::Strokes{lines, 1.5, route_colour});
}

void draw_arrowhead(Xy at, Millidegrees facing, Picture& picture) {
  const Point ahead = turn(rotation(to_nanodegrees(facing)), metres(1), {});
  const Xy unit{static_cast<double>(ahead.x) / million, static_cast<double>(ahead.z) / million};
  for (const auto& [size, colour] : {std::pair(5.4, paper), std::pair(3.8, route_colour)}) {
    Polyline corners;
    for (const Xy corner : {Xy{3, 0}, Xy{-1.2, 1.5}, Xy{-1.2, -1.5}}) {
      corners.push_back({at.x + size * (corner.x * unit.x - corner.y * unit.y),
                         at.y + size * (corner.x * unit.y + corner.y * unit.x)});
    }
    picture.marks.emplace_back(Picture::Area{{corners}, {colour}});
  }
}

void draw_observers(const CoverageMap& map, const Panel& panel, Picture& picture) {
  std::vector<Polyline> routes;
  std::vector<std::pair<Xy, const MapObserver*>> named;
  std::vector<const MapObserver*> starting;
  NameLayout layout(panel);
  for (const MapObserver& observer : map.survey.observers) {
    const std::vector<Polyline> lines = route_lines(map, observer, panel);
    routes.insert(routes.end(), lines.begin(), lines.end());
    const Point feet = observer.pose.feet;
    if (storey_of(map.storeys, feet) == panel.storey && !panel.clipped(feet, feet).empty()) {
      starting.push_back(&observer);
      named.emplace_back(panel.place(feet), &observer);
      layout.avoid(panel.place(feet), 20);
    } else if (!lines.empty()) {
      named.emplace_back(lines.front().back(), &observer);
    }
  }
  draw_route(routes, picture);
  for (const MapObserver* one : starting)
    draw_arrowhead(panel.place(one->pose.feet), one->pose.facing + one->pose.head, picture);
  if (named.size() > most_names) return;
  for (const auto& [at, one] : named) {
    picture.marks.emplace_back(Picture::Text{layout.place(at, text_width(one->name, name_size)),
                                             one->name, name_size, route_colour, true});
  }
}

}  // namespace sightline::inline cmd_map
