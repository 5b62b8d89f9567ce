// The ways in which a detected target can be back in view, or never leave it, and yet go unseen.
#pragma once

#include <optional>
#include <string>

#include "harness/trace/requirements/archetype_swaps.hpp"

namespace sightline::inline trace {

// Of an observer that is these archetypes in turn: "sight 'main' stops on detection, and ...".
// Absent if the next sample after any cover is sure to see what was seen before it.
std::optional<std::string> find_sight_gap(const Archetypes& archetypes, const ArchetypeSwaps& swaps,
                                          TickRate rate);

// Whether no other sight of the archetype would notice sooner that a target is back.
bool watches_alone(const SightPolicy& sight, const Archetype& archetype, TickRate rate);

// A swap keeps the verdicts of one such sight for the other.
inline bool share_verdicts(const SightPolicy& one, const SightPolicy& other, TickRate rate) {
  return one.name == other.name && one.interval_ticks(rate) == other.interval_ticks(rate);
}

}  // namespace sightline::inline trace
