// The schedules on which a replay's frames fall.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/actor_id.hpp"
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

// What a game is asked to go through, which should not change what its NPCs perceive for long.
struct Interruption {
  enum class Kind : std::uint8_t { save_load, respawn, stall };

  Nanoseconds time;
  Kind kind = Kind::save_load;
  ActorId actor = nobody;  // Of a respawn.
  Nanoseconds length;      // Of a stall.
};
constexpr auto words_of(Interruption::Kind) {
  return std::array<std::string_view, 3>{"save_load", "respawn", "stall"};
}

class FrameSchedule {
 public:
  // No frame falls strictly within a stall. The interruptions must outlive this.
  explicit FrameSchedule(FrameRate rate, std::span<const Interruption> interruptions = {})
      : rate_(rate), interruptions_(interruptions) {}

  // The time of the next frame; the first is at 0.
  Nanoseconds next();

 private:
  void advance();
  Nanoseconds uneven_frame_length();

  FrameRate rate_;
  std::span<const Interruption> interruptions_;
  std::int64_t frame_ = 0;
  Nanoseconds time_;
  Random random_{0x51674713};  // Fixed: a failure must come back on every run.
};

}  // namespace sightline::inline scenario
