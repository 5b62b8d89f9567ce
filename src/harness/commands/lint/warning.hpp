// Something that is legal, but probably not what its author meant.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/error.hpp"

namespace sightline::inline cmd_lint {

// Users write these names in their CI: never rename one.
enum class Lint : std::uint8_t {
  no_hysteresis,
  lucky_sample,
  partial_tick,
  unreachable_threshold,
  stale_alert,
  centimetres,
  milliseconds,
  half_angle,
  radians,
  missed_glimpse,
  no_targets,
  inside_wall,
  off_navmesh,
  after_end,
  unused_value,
  metres,
  unreachable_mode,
  unknown_tag,
  unknown_actor,
  idle_behavior
};
constexpr auto words_of(Lint) {
  return std::array<std::string_view, 20>{
      "no-hysteresis",    "lucky-sample",   "partial-tick",  "unreachable-threshold",
      "stale-alert",      "centimetres",    "milliseconds",  "half-angle",
      "radians",          "missed-glimpse", "no-targets",    "inside-wall",
      "off-navmesh",      "after-end",      "unused-value",  "metres",
      "unreachable-mode", "unknown-tag",    "unknown-actor", "idle-behavior"};
}

struct Warning {
  Lint lint;
  Place place;
  std::string reason;
  std::string fix;
  std::string case_name;  // The first case in which it holds, if it does not hold in all.
  std::string tag;        // If any scenario gives this tag, the warning is dropped.
};

using Warnings = std::vector<Warning>;

}  // namespace sightline::inline cmd_lint
