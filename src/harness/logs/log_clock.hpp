// The ways in which logs write a time.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/core/integers.hpp"

namespace sightline::inline logs {

// What a bare number counts: a unit of time, or ticks of `length` / `per` seconds.
struct LogClock {
  int decimals = 9;  // To the nanosecond.
  std::int64_t length = 1;
  std::int64_t per = 1;
};

// Reads the length of a tick, "15.625ms", or a rate, "64Hz" or "60fps".
std::optional<LogClock> read_tick_clock(std::string_view text);

// The unit in which this number is a time between 2001 and 2096, counted from 1970.
std::optional<std::string_view> unit_since_1970(std::string_view number);

struct LogTime {
  Int128 nanoseconds = 0;
  bool is_bare = false;  // A number with no unit of its own.
};

// Reads "1500", "1.5s", "1:02.5", "00:01:02", "2025-03-01T14:00:02.5Z" or Unreal's
// "2025.03.01-14.00.02:500". A date counts from 1970, and without an offset is taken for UTC.
std::optional<LogTime> read_log_time(std::string_view text, const LogClock& clock);

// Whether the text begins as a date does.
bool is_dated(std::string_view text);

}  // namespace sightline::inline logs
