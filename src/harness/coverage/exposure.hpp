// What a whole recording does to a target that stays in one place.
#pragma once

#include <cstddef>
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

// Only `watched`, which is the cheaper part.
std::vector<TickSpan> find_watched(TargetProbe& probe, std::size_t observer);
Exposure find_exposure(TargetProbe& probe, std::size_t observer);

}  // namespace sightline::inline coverage
