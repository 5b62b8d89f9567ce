#include "harness/trace/requirements/sight_gaps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/requirements/sight_bounds.hpp"

namespace sightline::inline trace {
namespace {

// With `next` as the sight's own archetype too.
bool is_taken_over(const SightPolicy& sight, const Archetype& next, TickRate rate) {
  const bool keeps_verdict = std::ranges::any_of(
      next.sights, [&](const SightPolicy& other) { return share_verdicts(sight, other, rate); });
  return std::ranges::any_of(next.sights, [&](const SightPolicy& other) {
    return (keeps_verdict || other.interval_ticks(rate).count == 1) &&
           takes_over_from(other, sight, rate);
  });
}

std::optional<std::string> gap_within(const Archetype& archetype, TickRate rate) {
  for (const SightPolicy& sight : archetype.sights) {
    if (!peak_of(sight).sees || is_taken_over(sight, archetype, rate)) continue;
    return fmt::format("sight '{}' {}, and no other is sure to see all that it saw", sight.name,
                       lists(sight.when, State::detected)
                           ? "narrows once the target is hidden (lose_while: seen)"
                           : "stops on detection");
  }
  return std::nullopt;
}

std::optional<std::string> gap_between(const Archetype& before, const Archetype& after,
                                       TickRate rate) {
  for (const Attitude attitude : before.detects) {
    if (lists(after.detects, attitude)) continue;
    return fmt::format("'{}' can become '{}', which detects no {} target", before.name, after.name,
                       word(attitude));
  }
  for (const SightPolicy& sight : before.sights) {
    if (!peak_of(sight).sees || is_taken_over(sight, after, rate)) continue;
    return fmt::format("'{}' can become '{}', which is not sure to see all that sight '{}' saw",
                       before.name, after.name, sight.name);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_sight_gap(const Archetypes& archetypes, const ArchetypeSwaps& swaps,
                                          TickRate rate) {
  for (const Archetype* before : archetypes) {
    if (before->detects.empty()) continue;
    if (auto gap = gap_within(*before, rate)) return gap;
    for (const Archetype* after : swaps.later(*before)) {
      if (after == before || !lists(archetypes, after)) continue;
      if (auto gap = gap_between(*before, *after, rate)) return gap;
    }
  }
  return std::nullopt;
}

bool watches_alone(const SightPolicy& sight, const Archetype& archetype, TickRate rate) {
  return std::ranges::none_of(archetype.sights, [&](const SightPolicy& other) {
    return other.interval_ticks(rate) < sight.interval_ticks(rate) &&
           sees_every_sample_of(other, sight, rate);
  });
}

}  // namespace sightline::inline trace
