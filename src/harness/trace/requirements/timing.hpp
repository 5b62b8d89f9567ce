// The extremes of one archetype's timing, in closed form. Each errs, if at all, towards the worse.
#pragma once

#include "harness/trace/requirements/requirements.hpp"
#include "harness/trace/requirements/sight_bounds.hpp"

namespace sightline::inline trace {

// Meter values are in millipoints times the tick rate. A span that is never reached is never_ticks.
class Timing {
 public:
  Timing(const Archetype& archetype, TickRate rate) : archetype_(archetype), rate_(rate) {}

  std::int64_t level(Millipoints value) const { return value.count * rate_.per_second; }

  // From one sight's first sample of a target that stays in view, starting on an empty meter.
  // The sight has its greatest gain, and works throughout.
  Ticks to_suspicious(const SightPolicy& sight) const;
  Ticks to_detected(const SightPolicy& sight) const;
  // The same, at its least gain.
  Ticks slowest_detection(const SightPolicy& sight) const;

  // From the first tick on which the target is sensed, with every sense at its best.
  Ticks fastest_detection(const DetectionScope& scope, Billionths loudness) const;

  // The unconfirmed ticks that take a detected pair from this meter to lost, the last included.
  Ticks to_lost(std::int64_t meter) const;
  std::int64_t least_meter_on_detection() const;

  // Whether it can see or hear a character and not detect it on that tick.
  bool can_hesitate() const;
  // From its own last observation, with no alert held.
  Ticks to_calm() const;

 private:
  Ticks to_acquire(const AcquirePolicy& acquire, std::int64_t first_meter, Millipoints gain,
                   Ticks interval) const;
  std::int64_t highest_meter_when_lost() const;

  const Archetype& archetype_;
  TickRate rate_;
};

}  // namespace sightline::inline trace
