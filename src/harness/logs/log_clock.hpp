// The ways in which logs write a time.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/core/integers.hpp"

namespace sightline::inline logs {

struct LogTime {
  Int128 nanoseconds = 0;
  bool is_bare = false;  // A number with no unit of its own.
};

// Reads "1500", "1.5s", "1:02.5", "00:01:02" or "2025-03-01T14:00:02.5Z". A bare number has
// `decimals` places to the nanosecond, and a date counts from 1970.
std::optional<LogTime> read_log_time(std::string_view text, int decimals);

}  // namespace sightline::inline logs
