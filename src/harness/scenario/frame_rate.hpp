// The schedules on which a replay's frames fall.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/random.hpp"
#include "runtime/core/units.hpp"

namespace sightline::inline scenario {

struct FrameRate {
  enum class Kind : std::uint8_t { steady, jitter, hitch };
  static constexpr std::int64_t max_fps = 10'000;

  Kind kind = Kind::steady;
  std::int64_t fps = 0;  // When steady.

  friend bool operator==(FrameRate, FrameRate) = default;
};

std::vector<FrameRate> default_frame_rates();

// "60", "jitter" or "hitch", and back.
std::string to_string(FrameRate rate);
std::optional<FrameRate> parse_frame_rate(std::string_view text);
// What parse_frame_rate takes, for messages.
std::string frame_rate_forms();

class FrameSchedule {
 public:
  explicit FrameSchedule(FrameRate rate) : rate_(rate) {}

  // The time of the next frame; the first is at 0.
  Nanoseconds next();

 private:
  Nanoseconds uneven_frame_length();

  FrameRate rate_;
  std::int64_t frame_ = 0;
  Nanoseconds time_;
  Random random_{0x51674713};  // Fixed: a failure must come back on every run.
};

}  // namespace sightline::inline scenario
