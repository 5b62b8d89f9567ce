#include "runtime/world/observer_state.hpp"

#include "runtime/awareness/deadline.hpp"
#include "runtime/core/checksum.hpp"

namespace sightline::inline world {

SampleClock SampleClock::of(std::string_view observer, bool staggered) {
  return {staggered ? static_cast<std::uint32_t>(checksum(observer)) : 0};
}

void catch_up(Pair& pair, const ObserverState& state, const CompiledArchetype& compiled,
              SampleClock clock, Ticks next) {
  if (pair.next_tick >= next) return;
  catch_up(pair, compiled.rules, next);
  if (!pair.seen || !pair.is_tracked()) return;
  for (std::size_t sight = 0; sight < state.sightings.size(); ++sight) {
    if (const Sighting* sighting = find_target(state.sightings[sight], pair.target)) {
      pair.keep_if_newer(clock.evidence_of(*sighting, compiled.sights[sight], next - Ticks{1}));
    }
  }
}

}  // namespace sightline::inline world
