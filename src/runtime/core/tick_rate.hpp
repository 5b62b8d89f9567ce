// Exact conversions between time and ticks.
#pragma once

#include "runtime/core/integers.hpp"
#include "runtime/core/units.hpp"

namespace sightline::inline core {

// A time in billionths of a tick. Unlike nanoseconds, this holds the time of every tick exactly,
// and that of every frame too. It has a meaning only beside its tick rate.
using Instant = Quantity<struct InstantUnit>;

struct TickRate {
  std::int64_t per_second = 20;

  friend constexpr bool operator==(TickRate, TickRate) = default;

  constexpr Instant instant(Nanoseconds time) const { return {time.count * per_second}; }
  static constexpr Instant instant(Ticks tick) { return {tick.count * billion}; }

  // How many ticks a span lasts; also the tick on which something scheduled at that time happens.
  constexpr Ticks ticks_up(Nanoseconds time) const {
    return time == never ? never_ticks : Ticks{divide_up(instant(time).count, billion)};
  }
  // The last tick at or before a time.
  constexpr Ticks ticks_down(Nanoseconds time) const {
    return {divide_down(instant(time).count, billion)};
  }
  // A tick's time, rounded down, so that ticks_up gives the tick back.
  constexpr Nanoseconds time(Ticks tick) const {
    return {divide_down(instant(tick).count, per_second)};
  }
  // The first nanosecond at which a tick is due.
  constexpr Nanoseconds time_up(Ticks tick) const { return -time(-tick); }
  // A tick's time as traces print it.
  constexpr std::int64_t nearest_millisecond(Ticks tick) const {
    return divide_nearest(tick.count * thousand, per_second);
  }
};

}  // namespace sightline::inline core
