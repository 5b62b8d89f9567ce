// The figures of one kind of NPC at each frame rate.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "harness/scenario/frame_rate.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline cmd_measure {

enum class FigureName : std::uint8_t {
  range,
  nearest,
  all_round,
  fov,
  off_centre,
  up,
  down,
  above,
  below,
  range_once_seen,
  fov_once_seen,
  period,
  detect,
  detect_near,
  detect_far,
  detect_again,
  lose,
  cover,
  calm,
  hearing,
  alerts,
  alert_hops
};
constexpr auto words_of(FigureName) {
  return std::array<std::string_view, 22>{"range",         "nearest",
                                          "all_round",     "fov",
                                          "off_centre",    "up",
                                          "down",          "above",
                                          "below",         "range_once_seen",
                                          "fov_once_seen", "period",
                                          "detect",        "detect_near",
                                          "detect_far",    "detect_again",
                                          "lose",          "cover",
                                          "calm",          "hearing",
                                          "alerts",        "alert_hops"};
}

enum class FigureUnit : std::uint8_t { metres, degrees, seconds, count };
FigureUnit unit_of(FigureName name);

// The middle reading, and the band of all. Each may be `endless`.
struct Measured {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct RateFigures {
  FrameRate rate;
  std::map<FigureName, Measured> figures;

  const Measured* find(FigureName name) const;
};

struct Datasheet {
  std::string archetype;
  double distance = 0;     // At which angles and times were measured.
  bool is_random = false;  // Chance has a part in its times, or one job gave two traces.
  std::vector<RateFigures> rates;
};

// "12.0 m", "never".
std::string value_text(FigureName name, double value);
// "sees 12.0 m".
std::string figure_text(FigureName name, double value);
// With a column for each rate.
std::string datasheet_table(const Datasheet& sheet);

}  // namespace sightline::inline cmd_measure
