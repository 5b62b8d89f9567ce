// A survey, or the change between two, as it is shown.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/commands/map/picture.hpp"
#include "harness/commands/map/survey.hpp"
#include "harness/coverage/storeys.hpp"

namespace sightline::inline cmd_map {

enum class MapLayer : std::uint8_t { watched, gap, detection };
constexpr auto words_of(MapLayer) {
  return std::array<std::string_view, 3>{"watched", "gap", "detection"};
}

// A cell of either survey. Its figures are null in one that has no ground there.
struct MapSpot {
  const GroundCell* cell = nullptr;
  std::size_t storey = 0;
  const CellFigures* now = nullptr;
  const CellFigures* before = nullptr;
};

struct Shading {
  struct Shade {
    std::string meaning;
    Paint paint;
  };

  MapLayer layer = MapLayer::watched;
  std::string title;
  std::vector<Shade> shades;
  std::vector<std::size_t> of_spots;
};

struct CoverageMap {
  // Both surveys are on this grid, and outlive the map. `older` may be null.
  CoverageMap(const GridXZ& of, const Survey& newer, const Survey* older);

  double square_metres(std::int64_t cells) const;
  // "detected at once: 78.5 m2 (19.6%)"; empty if no spot has that shade.
  std::string legend_line(const Shading& shading, std::size_t shade, std::string_view unit) const;
  // "storey 2: 4 to 4.2 m".
  std::string storey_text(std::size_t storey) const;

  GridXZ grid;
  const Survey& survey;
  const Survey* old;
  std::vector<Storey> storeys;
  std::vector<MapSpot> spots;  // By storey, row and column.
  std::vector<Shading> shadings;
  std::vector<std::string> captions;  // The first is the title.
};

// Darker is worse for the target.
Shading shade_survey(const CoverageMap& map, MapLayer layer);
// Plain where the target is worse off than before, and striped where it is better off.
Shading shade_change(const CoverageMap& map, MapLayer layer);

// A heading, and a row for each observer: what it sees, and what no other does.
std::vector<std::vector<std::string>> observer_table(const CoverageMap& map);

// What the reader must know of a map that may look safer than the run is. One sentence each.
std::vector<std::string> map_caveats(const Survey& survey);

std::string map_text(const CoverageMap& map);
std::string map_json(const CoverageMap& map);
// A panel for each shading, and each storey that has spots.
Picture draw(const CoverageMap& map);

}  // namespace sightline::inline cmd_map
