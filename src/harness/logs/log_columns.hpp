// What the names of a log's columns mean.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "runtime/core/words.hpp"

namespace sightline::inline logs {

enum class LogRole : std::uint8_t {
  t,
  x,
  y,
  z,
  eye,
  height,
  yaw,
  pitch,
  head,
  jump,
  sees,
  present,
  loudness,
  // These hold words.
  stance,
  actor,
  source,
  kind,
  archetype,
  target,
  state,
  cause
};
constexpr auto words_of(LogRole) {
  return std::array<std::string_view, 21>{
      "t",     "x",      "y",    "z",         "eye",     "height",   "yaw",
      "pitch", "head",   "jump", "sees",      "present", "loudness", "stance",
      "actor", "source", "kind", "archetype", "target",  "state",    "cause"};
}

struct LogUnit {
  enum class Of : std::uint8_t { nothing, time, length, angle, radians };

  std::string_view name;
  Of of = Of::nothing;
  int decimals = 0;  // To nanoseconds, micrometres, millidegrees or nanoradians.
};

std::optional<LogUnit> find_log_unit(std::string_view name, LogRole role);

// Without case, spaces or punctuation: "Pos. X" and "pos_x" are one name.
std::string column_key(std::string_view name);

// Whether a column of this name has the role, whatever unit the name ends with.
bool column_has_role(std::string_view name, LogRole role);

// The unit that a name ends with, as in "time_ms", "timeMs" or "X (cm)".
// Throws an InputError without a place for brackets that hold no unit of the role.
std::optional<LogUnit> column_unit(std::string_view name, LogRole role);

// Names that have no role, but suggest what the log holds, or that it tells actors apart.
bool looks_like_position(std::string_view name);
bool looks_like_height(std::string_view name);
bool looks_like_rotation(std::string_view name);
bool looks_like_actor(std::string_view name);
// Of the latter, one that may well mean something else.
bool is_vague_column(std::string_view name);

// Names of times that count only where no column has that role: "GameTime", "ticks_msec", "frame".
bool names_engine_clock(std::string_view name);
// Of those, the ones that count ticks, unless they end with a unit.
bool names_ticks(std::string_view name);

std::string column_key_without_unit(std::string_view name);

// Whether "x" may follow this key in a name that has the role x: "pos", "location" or none.
bool is_plain_position_name(std::string_view key);

}  // namespace sightline::inline logs
