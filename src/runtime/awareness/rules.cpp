#include "runtime/awareness/rules.hpp"

#include <algorithm>

namespace sightline::inline awareness {

AwarenessRules::AwarenessRules(const Archetype& archetype, TickRate tick_rate)
    : rate(tick_rate),
      full(units(full_meter)),
      noise_cap(archetype.hearing ? units(archetype.hearing->cap) : full),
      suspicious(units(archetype.meter.suspicious)),
      decay(per_tick(archetype.meter.decay)),
      decay_delay(rate.ticks_up(archetype.meter.decay_delay)),
      acquire{units(archetype.acquire.threshold), rate.ticks_up(archetype.acquire.delay),
              archetype.acquire.samples},
      reacquire{units(archetype.reacquire.threshold), rate.ticks_up(archetype.reacquire.delay),
                archetype.reacquire.samples},
      release_threshold(units(archetype.release.threshold)),
      release_delay(rate.ticks_up(archetype.release.delay)),
      suspicious_memory(rate.ticks_up(archetype.memory.suspicious)),
      lost_memory(rate.ticks_up(archetype.memory.lost)),
      primary(archetype.primary),
      sense_hold(rate.ticks_up(archetype.primary.hold)) {
  if (const auto& policy = archetype.alerts) {
    alerts = {rate.ticks_up(policy->expiry), std::max(Ticks{1}, rate.ticks_up(policy->delay)),
              rate.ticks_up(policy->repeat), static_cast<std::int32_t>(policy->hops),
              rate.ticks_up(policy->windup), policy->from == AlertFrom::suspicious};
  }
}

}  // namespace sightline::inline awareness
