#include <algorithm>
#include <cstdlib>

#include "harness/commands/map/coverage_map.hpp"

namespace sightline::inline cmd_map {
namespace {

// Three degrees of worse, then the same three of better, and then these.
constexpr std::size_t better_off = 3;
constexpr std::size_t unchanged = 6;
constexpr std::size_t never_seen_in_either = 7;
constexpr std::size_t new_ground = 8;
constexpr std::size_t lost_ground = 9;

struct ChangeWords {
  std::string_view title;
  std::array<std::string_view, 2 * better_off> meanings;
};

constexpr std::array<ChangeWords, 3> change_words{{
    {"Change in the time watched",
     {"newly watched", "watched far more", "watched more", "no longer watched", "watched far less",
      "watched less"}},
    {"Change in the longest safe gap",
     {"no longer safe throughout", "gap far shorter", "gap shorter", "now safe throughout",
      "gap far longer", "gap longer"}},
    {"Change in detection",
     {"newly detected", "detected sooner", "newly seen, not detected", "no longer detected",
      "detected later", "no longer seen"}},
}};

std::size_t degree_of(std::size_t degree, bool is_worse) {
  return degree + (is_worse ? 0 : better_off);
}

std::size_t detection_change(const CoverageMap& map, const CellFigures& was,
                             const CellFigures& is) {
  const bool is_detected = is.detected != never_ticks;
  if (is_detected != (was.detected != never_ticks)) return degree_of(0, is_detected);
  if (is_detected) {
    const Nanoseconds shift = map.survey.time_of(is.detected) - map.old->time_of(was.detected);
    return shift.count == 0 ? unchanged : degree_of(1, shift.count < 0);
  }
  const bool is_seen = is.watched.count > 0;
  if (is_seen != (was.watched.count > 0)) return degree_of(2, is_seen);
  return is_seen ? unchanged : never_seen_in_either;
}

// Far is by a fifth of the run. Between two tick rates, up to a tick is only rounding.
std::size_t time_change(const CoverageMap& map, MapLayer layer, const CellFigures& was,
                        const CellFigures& is) {
  const bool is_seen = is.watched.count > 0;
  if (is_seen != (was.watched.count > 0)) return degree_of(0, is_seen);
  if (!is_seen) return never_seen_in_either;
  const Survey& now = map.survey;
  const Nanoseconds harm = layer == MapLayer::watched
                               ? now.time_of(is.watched) - map.old->time_of(was.watched)
                               : map.old->time_of(was.longest_gap) - now.time_of(is.longest_gap);
  const Nanoseconds rounding = now.recording.rate() == map.old->recording.rate()
                                   ? Nanoseconds{}
                                   : std::max(now.time_of({1}), map.old->time_of({1}));
  if (std::abs(harm.count) <= rounding.count) return unchanged;
  return degree_of(5 * std::abs(harm.count) >= now.time_of(now.length()).count ? 1 : 2,
                   harm.count > 0);
}

}  // namespace

Shading shade_change(const CoverageMap& map, MapLayer layer) {
  constexpr auto stripes = Paint::Texture::stripes;
  constexpr std::array<Paint, 2 * better_off> paints{{{0x7f1d0b},
                                                      {0xe0662b},
                                                      {0xf7be8b},
                                                      {0x12407c, stripes, 0x7ea4d1},
                                                      {0x4f93d2, stripes, paper},
                                                      {0xc5def4, stripes, 0x6aa5da}}};
  const ChangeWords& words = change_words[static_cast<std::size_t>(layer)];
  Shading shading{layer, std::string(words.title)};
  for (std::size_t shade = 0; shade < paints.size(); ++shade)
    shading.shades.push_back({std::string(words.meanings[shade]), paints[shade]});
  shading.shades.insert(shading.shades.end(), {{"no change", {0xd2cfc7}},
                                               {"never seen under either", {0xebe9e3}},
                                               {"new ground", {0x2f9e63}},
                                               {"ground that is gone", {0x8d4fb0}}});
  for (const MapSpot& spot : map.spots) {
    if (spot.before == nullptr || spot.now == nullptr) {
      shading.of_spots.push_back(spot.now == nullptr ? lost_ground : new_ground);
    } else {
      shading.of_spots.push_back(layer == MapLayer::detection
                                     ? detection_change(map, *spot.before, *spot.now)
                                     : time_change(map, layer, *spot.before, *spot.now));
    }
  }
  return shading;
}

}  // namespace sightline::inline cmd_map
