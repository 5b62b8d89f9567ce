// When a part of a level, or an actor, is there.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "harness/level/object_path.hpp"
#include "runtime/core/tick_rate.hpp"
#include "runtime/senses/door_settings.hpp"

namespace sightline::inline level {

struct TimeSpan {
  Nanoseconds from;
  Nanoseconds to;  // Not included.

  friend bool operator==(TimeSpan, TimeSpan) = default;
};
using TimeSpans = std::vector<TimeSpan>;

inline constexpr TimeSpan always{{}, never};

inline bool is_always(const TimeSpans& spans) {
  return spans.size() == 1 && spans.front() == always;
}

inline bool covers(const TimeSpans& spans, Ticks tick, TickRate rate) {
  return std::any_of(spans.begin(), spans.end(), [&](TimeSpan span) {
    return rate.ticks_up(span.from) <= tick && tick < rate.ticks_up(span.to);
  });
}

// An object of the collision mesh that is there only at times, or that moves.
struct Door {
  std::uint32_t object = 0;
  TimeSpans present;
  ObjectPath path;
  std::optional<DoorOpening> npcs_open;
  std::optional<Billionths> muffle;  // A mesh's, as stated. What counts is its PlacedVolume.

  bool moves() const { return !path.offset.empty() || !path.turn.empty(); }
};

}  // namespace sightline::inline level
