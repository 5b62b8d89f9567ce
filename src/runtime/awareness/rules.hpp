// An archetype's awareness tuning in ticks and meter units.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/policy/policy.hpp"

namespace sightline::inline awareness {

// Millipoints times the tick rate. A tick's share of any gain or decay is then a whole number.
using MeterUnits = Quantity<struct MeterUnit>;

struct AwarenessRules {
  AwarenessRules(const Archetype& archetype, TickRate tick_rate);

  struct Acquire {
    MeterUnits threshold;
    Ticks delay;
    std::int64_t samples;
  };
  struct Alerts {
    Ticks expiry;
    Ticks delay;
    Ticks repeat;
    std::int32_t hops;
    Ticks windup;
    bool on_suspicion;
  };

  MeterUnits units(Millipoints value) const { return {value.count * rate.per_second}; }
  static MeterUnits per_tick(Millipoints per_second) { return {per_second.count}; }
  Millipoints rounded_down(MeterUnits meter) const { return {meter.count / rate.per_second}; }

  TickRate rate;
  MeterUnits full;
  MeterUnits noise_cap;
  MeterUnits suspicious;
  MeterUnits decay;
  Ticks decay_delay;
  Acquire acquire;
  Acquire reacquire;
  MeterUnits release_threshold;
  Ticks release_delay;
  Ticks suspicious_memory;
  Ticks lost_memory;
  std::optional<Alerts> alerts;
  PrimaryPolicy primary;
  Ticks sense_hold;
};

}  // namespace sightline::inline awareness
