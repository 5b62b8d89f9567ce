// An observer's pairs wait for their deadlines, so what they hold may be some ticks old.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "runtime/world/compiled_archetype.hpp"
#include "runtime/world/simulation_state.hpp"

namespace sightline::inline world {

// Says on which ticks an observer's sights sample.
struct SampleClock {
  std::uint32_t offset = 0;  // 0 unless the world is staggered.

  static SampleClock of(std::string_view observer, bool staggered);

  // Since the newest sample.
  Ticks age(const Sight& sight, Ticks now) const {
    if (sight.interval.count == 1) return {};
    return {(now.count + offset) % sight.interval.count};
  }
  Evidence evidence_of(const Sighting& sighting, const Sight& sight, Ticks now) const {
    return {sighting.at, std::max(now - age(sight, now), Ticks{}), Sense::sight};
  }
};

// Thin smoke dims no gain to 0.
inline Millipoints gain_of(const Sighting& sighting, const Sight& sight) {
  return sight.is_graded || sighting.gain.count != 0 ? sighting.gain : sight.policy->gain;
}

// Makes a pair what it is before the tick `next`. The sightings must be so already.
void catch_up(Pair& pair, const ObserverState& state, const CompiledArchetype& compiled,
              SampleClock clock, Ticks next);

}  // namespace sightline::inline world
