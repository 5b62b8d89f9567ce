// What a game reports. Each happens on the first tick at or after its time that has not yet run.
#pragma once

#include <optional>

#include "runtime/core/actor_id.hpp"
#include "runtime/core/point.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline world {

inline constexpr Billionths max_loudness{thousand * billion};

struct Noise {
  Nanoseconds time;
  ActorId source = nobody;
  Billionths loudness{billion};
  std::optional<Point> at;  // Absent: at the source's feet on its tick.
  NoiseKind kind = 0;
};

struct Damage {
  Nanoseconds time;
  ActorId source = nobody;
  ActorId victim = nobody;
  bool hidden = false;  // The victim does not learn where it came from.
};

// A disabled actor senses nothing. An absent one cannot be sensed either.
enum class Presence : std::uint8_t { active, disabled, absent };
constexpr auto words_of(Presence) {
  return std::array<std::string_view, 3>{"active", "disabled", "absent"};
}

}  // namespace sightline::inline world
