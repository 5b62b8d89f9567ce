// The test by which a sight sees only what moves.
#pragma once

#include "runtime/core/point.hpp"
#include "runtime/core/tick_rate.hpp"

namespace sightline::inline senses {

// The speed of a move that took `elapsed`, which is above 0. It is rounded once, from the true
// distance: rounding a tick's few millimetres first would make it depend on the tick rate.
MillimetresPerSecond measure_speed(Point moved, Instant elapsed, TickRate rate);

struct SpeedGate {
  MicrometresPerSecond opens_at;
  MicrometresPerSecond shuts_below;

  friend bool operator==(SpeedGate, SpeedGate) = default;

  bool is_open(bool was_open, MillimetresPerSecond speed) const {
    return speed.count * thousand >= (was_open ? shuts_below : opens_at).count;
  }
};

}  // namespace sightline::inline senses
