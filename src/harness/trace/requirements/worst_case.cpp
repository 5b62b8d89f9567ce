// A swap keeps the meter and the timers, so an observer can use one archetype's gain and another's
// threshold. Each bound is therefore that of one made-up archetype, which has the senses of all
// that the observer can be, and for each key their worst value.
#include "harness/trace/requirements/worst_case.hpp"

#include <algorithm>

#include "harness/trace/requirements/sight_gaps.hpp"

namespace sightline::inline trace {
namespace {

template <class Value>
void lower_to(Value& value, Value other) {
  value = std::min(value, other);
}
template <class Value>
void raise_to(Value& value, Value other) {
  value = std::max(value, other);
}

void lower_to(AcquirePolicy& acquire, const AcquirePolicy& other) {
  lower_to(acquire.threshold, other.threshold);
  lower_to(acquire.delay, other.delay);
  lower_to(acquire.samples, other.samples);
}

// A sight can go on from a verdict that it could not have come to itself.
SightPolicy with_shared_verdicts(const SightPolicy& own, const Archetypes& all, TickRate rate) {
  SightPolicy sight = own;
  sight.range_from = RangeFrom::eye;
  sight.range = own.reach();
  sight.lose_range = own.lose_reach();
  sight.min_range = own.least_distance();
  for (const Archetype* archetype : all) {
    for (const SightPolicy& other : archetype->sights) {
      if (!share_verdicts(sight, other, rate)) continue;
      raise_to(sight.range, other.reach());
      raise_to(sight.lose_range, other.reach());
      lower_to(sight.min_range, other.least_distance());
      if (sight.when.empty()) sight.when = other.when;
    }
  }
  return sight;
}

// It has every sense, and acquires and releases soonest. `worsen` settles the other keys.
template <class Worsen>
Archetype combine(const Archetypes& all, TickRate rate, const Worsen& worsen) {
  Archetype worst = *all.front();
  worst.sights.clear();
  worst.hearing = HearingPolicy{.cap = {}};
  for (const Archetype* one : all) {
    for (const SightPolicy& sight : one->sights) {
      worst.sights.push_back(with_shared_verdicts(sight, all, rate));
    }
    if (const auto& hearing = one->hearing) {
      std::vector<Ring>& rings = worst.hearing->rings;
      rings.insert(rings.end(), hearing->rings.begin(), hearing->rings.end());
      raise_to(worst.hearing->cap, hearing->cap);
    }
    lower_to(worst.acquire, one->acquire);
    lower_to(worst.reacquire, one->reacquire);
    worsen(worst, *one);
  }
  return worst;
}

void release_soonest(Archetype& worst, const Archetype& one) {
  raise_to(worst.release.threshold, one.release.threshold);
  lower_to(worst.release.delay, one.release.delay);
}

void decay_slowest(Archetype& worst, const Archetype& one) {
  lower_to(worst.meter.decay, one.meter.decay);
  raise_to(worst.meter.decay_delay, one.meter.decay_delay);
}

// It loses a target with the most left on the meter.
void detect_soonest(Archetype& worst, const Archetype& one) {
  release_soonest(worst, one);
  decay_slowest(worst, one);
}

void lose_soonest(Archetype& worst, const Archetype& one) {
  release_soonest(worst, one);
  raise_to(worst.meter.decay, one.meter.decay);
  lower_to(worst.meter.decay_delay, one.meter.decay_delay);
}

void calm_slowest(Archetype& worst, const Archetype& one) {
  decay_slowest(worst, one);
  lower_to(worst.release.threshold, one.release.threshold);
  raise_to(worst.release.delay, one.release.delay);
  raise_to(worst.memory.suspicious, one.memory.suspicious);
  raise_to(worst.memory.lost, one.memory.lost);
}

}  // namespace

bool WorstCases::detects_nobody(const Archetype& archetype) const {
  return std::ranges::none_of(swaps_.earlier_and_later(archetype), &Archetype::has_targets);
}

Ticks WorstCases::fastest_detection(const Archetype& archetype, const DetectionScope& scope) const {
  const TickRate rate = policy_.tick_rate;
  const Archetype worst = combine(swaps_.earlier_and_later(archetype), rate, detect_soonest);
  return Timing(worst, rate).fastest_detection(scope, bounds_.loudness);
}

std::optional<std::string> WorstCases::sight_gap(const Archetype& archetype) const {
  const Archetypes all = swaps_.earlier_and_later(archetype);
  const auto holds_on = [](const Archetype* one) { return one->release.delay == never; };
  if (std::ranges::all_of(all, holds_on)) return std::nullopt;
  return find_sight_gap(all, swaps_, policy_.tick_rate);
}

std::int64_t WorstCases::least_meter(const Archetype& archetype) const {
  const TickRate rate = policy_.tick_rate;
  const Archetype worst = combine(swaps_.earlier_and_later(archetype), rate, lose_soonest);
  const Timing timing(worst, rate);
  return bounds_.least_meter ? timing.level(*bounds_.least_meter)
                             : timing.least_meter_on_detection();
}

Ticks WorstCases::cover_survived(const Archetype& archetype) const {
  if (sight_gap(archetype)) return {};
  const TickRate rate = policy_.tick_rate;
  const Archetypes all = swaps_.earlier_and_later(archetype);
  const Archetype worst = combine(all, rate, lose_soonest);
  const Ticks fatal = Timing(worst, rate).to_lost(least_meter(archetype));
  if (fatal == never_ticks) return never_ticks;
  Ticks survived = fatal - Ticks{1};
  for (const Archetype* one : all) {
    for (const SightPolicy& sight : one->sights) {
      // Cover that touches a sample hides the target until the next.
      const Ticks interval = sight.interval_ticks(rate);
      if (!watches_alone(sight, *one, rate)) continue;
      lower_to(survived, interval * ((fatal.count - 1) / interval.count));
    }
  }
  return survived;
}

Ticks WorstCases::slowest_calm(const Archetype& archetype) const {
  const TickRate rate = policy_.tick_rate;
  const Archetypes all = swaps_.earlier_and_later(archetype);
  const Archetype worst = combine(all, rate, calm_slowest);
  Ticks slowest = Timing(worst, rate).to_calm();
  for (const Archetype* origin : routes().origins_for(all)) {
    raise_to(slowest, rate.ticks_up(origin->alerts->expiry));
  }
  return slowest;
}

}  // namespace sightline::inline trace
