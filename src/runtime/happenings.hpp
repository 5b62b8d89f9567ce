// What a game reports. Each happens on the first tick at or after its time that has not yet run.
#pragma once

#include <optional>

#include "core/actor_id.hpp"
#include "core/point.hpp"

namespace sightline {

inline constexpr Billionths max_loudness{thousand * billion};

struct Noise {
  Nanoseconds time;
  ActorId source = nobody;
  Billionths loudness{billion};
  std::optional<Point> at;  // Absent: at the source's feet on its tick.
};

struct Damage {
  Nanoseconds time;
  ActorId source = nobody;
  ActorId victim = nobody;
};

}  // namespace sightline
