#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/map/coverage_map.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline cmd_map {
namespace {

// Worst first. They differ in lightness, and so also in grey or to the colour-blind.
constexpr std::array<Rgb, 5> danger_ramp{0x5c0f2e, 0xb5283c, 0xea6a3c, 0xf7b05e, 0xfbe3a2};
constexpr Paint unseen_paint{0xcfe6df};

std::string bare_seconds(Nanoseconds time) {
  return decimal_text(time.count, 9);
}

// 1, 2 and 5 times each power of ten, from 10 ms.
Nanoseconds round_time(int index) {
  Nanoseconds time = milliseconds(10) * std::array{1, 2, 5}[index % 3];
  for (; index >= 3; index -= 3) time = time * 10;
  return time;
}

// The four greatest round times that are at most `limit`, or else the four least.
std::array<Nanoseconds, 4> round_times_up_to(Nanoseconds limit) {
  int last = 3;
  while (round_time(last + 1) <= limit) ++last;
  return {round_time(last - 3), round_time(last - 2), round_time(last - 1), round_time(last)};
}

Shading shade_watched(const CoverageMap& map) {
  Shading shading{MapLayer::watched,
                  "Share of the time watched",
                  {{"watched 75% or more", {danger_ramp[0]}},
                   {"watched 50 to 75%", {danger_ramp[1]}},
                   {"watched 25 to 50%", {danger_ramp[2]}},
                   {"watched 10 to 25%", {danger_ramp[3]}},
                   {"watched under 10%", {danger_ramp[4]}},
                   {"never watched", unseen_paint}}};
  for (const MapSpot& spot : map.spots) {
    const auto is_under = [&](std::int64_t percent) {
      return spot.now->watched * 100 < map.survey.length() * percent;
    };
    shading.of_spots.push_back(spot.now->watched.count == 0
                                   ? danger_ramp.size()
                                   : static_cast<std::size_t>(std::ranges::count_if(
                                         std::array{75, 50, 25, 10}, is_under)));
  }
  return shading;
}

Shading shade_gap(const CoverageMap& map) {
  const auto edges = round_times_up_to({map.survey.time_of(map.survey.length()).count / 2});
  Shading shading{MapLayer::gap, "Longest safe gap"};
  for (std::size_t band = 0; band < danger_ramp.size(); ++band) {
    const std::string span =
        band == 0 ? fmt::format("under {} s", bare_seconds(edges[0]))
        : band == edges.size()
            ? fmt::format("{} s or more", bare_seconds(edges.back()))
            : fmt::format("{} to {} s", bare_seconds(edges[band - 1]), bare_seconds(edges[band]));
    shading.shades.push_back({"safe for " + span, {danger_ramp[band]}});
  }
  shading.shades.push_back({"safe throughout", unseen_paint});
  for (const MapSpot& spot : map.spots) {
    const auto passed = std::ranges::upper_bound(edges, map.survey.time_of(spot.now->longest_gap));
    shading.of_spots.push_back(spot.now->watched.count == 0
                                   ? danger_ramp.size()
                                   : static_cast<std::size_t>(passed - edges.begin()));
  }
  return shading;
}

// Four times in a row of 0.1, 0.3, 1, 3, 10 s and so on, up to the latest detection.
std::array<Nanoseconds, 4> detection_edges(const CoverageMap& map) {
  Ticks latest;
  for (const MapSpot& spot : map.spots) {
    if (spot.now->detected != never_ticks) latest = std::max(latest, spot.now->detected);
  }
  std::array edges{milliseconds(100), milliseconds(300), seconds(1), seconds(3)};
  while (edges[3] < map.survey.time_of(latest))
    edges = {edges[1], edges[2], edges[3], edges[2] * 10};
  return edges;
}

Shading shade_detection(const CoverageMap& map) {
  const std::array<Nanoseconds, 4> edges = detection_edges(map);
  Shading shading{
      MapLayer::detection, "Detection of one who stays", {{"detected at once", {danger_ramp[0]}}}};
  for (std::size_t band = 0; band < edges.size(); ++band) {
    shading.shades.push_back(
        {fmt::format("detected within {} s", bare_seconds(edges[band])), {danger_ramp[band + 1]}});
  }
  shading.shades.push_back({"noticed, not detected", {0x8a7cc2}});
  shading.shades.push_back({"seen, not noticed", {0xc9c6e6}});
  shading.shades.push_back({"never seen", unseen_paint});
  for (const MapSpot& spot : map.spots) {
    const CellFigures& cell = *spot.now;
    std::size_t shade = danger_ramp.size() + (cell.is_noticed ? 0 : cell.watched.count > 0 ? 1 : 2);
    if (cell.detected != never_ticks) {
      const auto edge = std::ranges::lower_bound(edges, map.survey.time_of(cell.detected));
      shade = cell.detected.count == 0 ? 0 : static_cast<std::size_t>(edge - edges.begin()) + 1;
    }
    shading.of_spots.push_back(shade);
  }
  return shading;
}

}  // namespace

Shading shade_survey(const CoverageMap& map, MapLayer layer) {
  if (layer == MapLayer::watched) return shade_watched(map);
  return layer == MapLayer::gap ? shade_gap(map) : shade_detection(map);
}

}  // namespace sightline::inline cmd_map
