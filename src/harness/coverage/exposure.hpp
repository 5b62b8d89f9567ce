// What a whole recording does to a target that stays in one place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "harness/coverage/target_probe.hpp"

namespace sightline::inline coverage {

// To one observer. The ticks are the recording's.
struct Exposure {
  // When its glimpse sees or touches. In order, and apart. Long stretches out of sight cost little.
  std::vector<TickSpan> watched;
  // When the runtime's awareness first takes a probe that is there from the first tick for at least
  // suspicious, and for detected. Other observers' alerts play no part.
  Ticks noticed = never_ticks;
  Ticks detected = never_ticks;
};

// Puts them in order, and makes one of those that overlap or meet.
void join_spans(std::vector<TickSpan>& spans);

// What one observer's sights say of a probe, or of all places near one.
struct SightVerdicts {
  // For as long as one sample's verdict stands.
  struct Seen {
    TickSpan during;
    std::uint32_t point = 0;
    std::optional<Millipoints> first_gain;  // Absent if the sample was of another place.
  };
  struct Unsettled {
    std::size_t sight;
    TickSpan during;
  };

  std::vector<std::vector<Seen>> seen;  // By sight, and then in order.
  std::vector<Unsettled> unsettled;     // Each place must find these out for itself.
};

// For all places within the radius that have the probe's light, stance, facing and speed.
SightVerdicts share_verdicts(TargetProbe& probe, std::size_t observer, Micrometres radius);
// For the probe itself, with nothing unsettled.
SightVerdicts settle_verdicts(TargetProbe& probe, std::size_t observer,
                              const SightVerdicts* shared);
std::vector<TickSpan> watched_spans(const TargetProbe& probe, std::size_t observer,
                                    const SightVerdicts& settled);

// Only `watched`, which is the cheaper part.
std::vector<TickSpan> find_watched(TargetProbe& probe, std::size_t observer);
// `shared` saves time, and changes no answer.
Exposure find_exposure(TargetProbe& probe, std::size_t observer,
                       const SightVerdicts* shared = nullptr);

}  // namespace sightline::inline coverage
