#include "harness/logs/log_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "runtime/core/error.hpp"

namespace sightline::inline logs {
namespace {

using Of = LogUnit::Of;

constexpr std::array<LogUnit, 18> log_units{{{"s", Of::time, 9},
                                             {"sec", Of::time, 9},
                                             {"seconds", Of::time, 9},
                                             {"ms", Of::time, 6},
                                             {"msec", Of::time, 6},
                                             {"millis", Of::time, 6},
                                             {"milliseconds", Of::time, 6},
                                             {"us", Of::time, 3},
                                             {"usec", Of::time, 3},
                                             {"ns", Of::time, 0},
                                             {"m", Of::length, 6},
                                             {"cm", Of::length, 4},
                                             {"mm", Of::length, 3},
                                             {"px", Of::length, 6},
                                             {"deg", Of::angle, 3},
                                             {"degrees", Of::angle, 3},
                                             {"rad", Of::radians, 9},
                                             {"radians", Of::radians, 9}}};

constexpr std::array<std::string_view, 6> position_names{"",    "pos",      "position",
                                                         "loc", "location", "at"};

Of measured_by(LogRole role) {
  if (role == LogRole::t) return Of::time;
  if (role <= LogRole::height) return Of::length;
  return role <= LogRole::head ? Of::angle : Of::nothing;
}

std::vector<std::string> keys_of(LogRole role) {
  const std::string own(word(role));
  std::vector<std::string> keys{own};
  if (role == LogRole::t) keys.insert(keys.end(), {"time", "timestamp", "seconds"});
  if (role == LogRole::yaw) keys.insert(keys.end(), {"facing", "heading"});
  if (role == LogRole::yaw || role == LogRole::pitch)
    keys.insert(keys.end(), {"rot" + own, "rotation" + own});
  if (role == LogRole::head) keys.emplace_back("headyaw");
  if (role < LogRole::x || role > LogRole::z) return keys;
  for (const std::string_view name : position_names) keys.push_back(std::string(name) + own);
  return keys;
}

bool is_capital(char letter) {
  return letter >= 'A' && letter <= 'Z';
}

// The name proper, and what stands in brackets or as its last word if that is a unit.
std::pair<std::string_view, std::string> split_unit(std::string_view name, LogRole role) {
  const std::size_t bracket = name.find_first_of("([");
  if (bracket != std::string_view::npos)
    return {name.substr(0, bracket),
            column_key(name.substr(bracket, name.find_first_of(")]") - bracket))};
  for (std::size_t start = 1; start < name.size(); ++start) {
    const bool starts_word =
        std::string_view(" _./-").find(name[start - 1]) != std::string_view::npos ||
        (is_capital(name[start]) && !is_capital(name[start - 1]));
    if (!starts_word || name.size() - start > 8) continue;
    std::string last = column_key(name.substr(start));
    if (find_log_unit(last, role)) return {name.substr(0, start), std::move(last)};
  }
  return {name, ""};
}

}  // namespace

std::optional<LogUnit> find_log_unit(std::string_view name, LogRole role) {
  for (const LogUnit& unit : log_units) {
    if (unit.name == name && (unit.of == Of::radians ? Of::angle : unit.of) == measured_by(role))
      return unit;
  }
  return std::nullopt;
}

std::string column_key(std::string_view name) {
  std::string key;
  for (const char letter : name) {
    if (is_capital(letter)) {
      key += static_cast<char>(letter - 'A' + 'a');
    } else if (std::string_view(" \t_.-/()[]:*").find(letter) == std::string_view::npos) {
      key += letter;
    }
  }
  return key;
}

bool column_has_role(std::string_view name, LogRole role) {
  const std::vector<std::string> keys = keys_of(role);
  return std::count(keys.begin(), keys.end(), column_key(split_unit(name, role).first)) > 0;
}

std::optional<LogUnit> column_unit(std::string_view name, LogRole role) {
  std::string unit = split_unit(name, role).second;
  if (unit.empty() || measured_by(role) == Of::nothing) return std::nullopt;
  if (unit == "\xC2\xB0") unit = "deg";
  if (const auto known = find_log_unit(unit, role)) return known;
  throw InputError(
      fmt::format("the unit of the column '{:.60}' is not one that {} can have", name, word(role)));
}

bool looks_like_rotation(std::string_view name) {
  constexpr std::array<std::string_view, 12> pieces{"basis",   "matrix", "rotation", "rotator",
                                                    "yaw",     "euler",  "quat",     "orientation",
                                                    "forward", "facing", "heading",  "angle"};
  constexpr std::array<std::string_view, 9> wholes{"rot", "roty", "rotz", "rot1",      "ry",
                                                   "rz",  "qw",   "dirx", "directionx"};
  const std::string key = column_key(name.substr(0, name.find_first_of("([")));
  return std::ranges::count(wholes, key) > 0 ||
         std::ranges::any_of(
             pieces, [&](std::string_view piece) { return key.find(piece) != std::string::npos; });
}

bool looks_like_position(std::string_view name) {
  constexpr std::array<std::string_view, 9> ends{
      "pos", "position", "loc", "location", "coords", "origin", "transform", "easting", "northing"};
  const std::string key = column_key_without_unit(name);
  return std::ranges::any_of(ends, [&](std::string_view end) { return key.ends_with(end); });
}

bool looks_like_height(std::string_view name) {
  constexpr std::array<std::string_view, 5> keys{"height", "elevation", "altitude", "alt", "up"};
  return std::ranges::count(keys, column_key_without_unit(name)) > 0;
}

bool looks_like_actor(std::string_view name) {
  const std::string key = column_key(name);
  for (const std::string who : {"actor", "player", "entity", "pawn", "character", "agent", "npc"}) {
    if (key == who || key == who + "name" || key == who + "id") return true;
  }
  return is_vague_column(name);
}

bool is_vague_column(std::string_view name) {
  const std::string key = column_key(name);
  return key == "name" || key == "id" || key == "object" || key == "node" || key == "who";
}

bool names_ticks(std::string_view name) {
  constexpr std::array<std::string_view, 12> keys{
      "tick",        "ticks",        "frame",         "frames",     "framecount", "framecounter",
      "framenumber", "physicsframe", "physicsframes", "servertick", "ticknumber", "tickcount"};
  return std::ranges::count(keys, column_key(split_unit(name, LogRole::t).first)) > 0;
}

bool names_engine_clock(std::string_view name) {
  constexpr std::array<std::string_view, 16> keys{
      "gametime", "worldtime",          "realtime",
      "simtime",  "fixedtime",          "unscaledtime",
      "elapsed",  "elapsedtime",        "timeelapsed",
      "timetime", "timesincelevelload", "realtimesincestartup",
      "datetime", "unixtime",           "utc",
      "ts"};
  return names_ticks(name) ||
         std::ranges::count(keys, column_key(split_unit(name, LogRole::t).first)) > 0;
}

std::string column_key_without_unit(std::string_view name) {
  return column_key(split_unit(split_unit(name, LogRole::x).first, LogRole::yaw).first);
}

bool is_plain_position_name(std::string_view key) {
  return std::ranges::count(position_names, key) > 0;
}

}  // namespace sightline::inline logs
