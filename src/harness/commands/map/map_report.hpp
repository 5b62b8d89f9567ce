// A coverage map for people: its shades, its picture and its figures.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/map/coverage.hpp"
#include "harness/commands/map/picture.hpp"

namespace sightline::inline cmd_map {

struct Shading {
  struct Shade {
    std::string meaning;
    Paint paint;
  };

  std::vector<Shade> shades;
  std::vector<std::size_t> of_spots;
};

// Darker is sooner.
Shading shade_by_time(const std::vector<Exposure>& exposures, TickRate rate);

// Plain where the target is worse off than before, and striped where it is better off.
Shading shade_by_change(const std::vector<Exposure>& before, TickRate old_rate,
                        const std::vector<Exposure>& after, TickRate rate);

struct CoverageMap {
  const Scenario& scenario;
  const Floorplan& plan;
  const std::vector<MapObserver>& patrols;
  Shading shading;
  std::vector<std::string> captions;  // The first is the title.
};

// "detected at once: 78.5 m2 (19.6%)" for each shade; empty for one that no spot has.
std::vector<std::string> legend_lines(const CoverageMap& map);

// "storey 2: 4 to 4.2 m".
std::string storey_text(const CoverageMap& map, std::size_t storey);

// A panel for each storey that has spots.
Picture draw(const CoverageMap& map);

}  // namespace sightline::inline cmd_map
