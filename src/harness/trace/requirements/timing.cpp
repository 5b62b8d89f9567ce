#include "harness/trace/requirements/timing.hpp"

#include <algorithm>

#include "runtime/senses/hearing.hpp"

namespace sightline::inline trace {
namespace {

Ticks saturated(Ticks span) {
  return std::min(span, never_ticks);
}

// The ticks after the first that a meter needs to climb from `first` to `wanted`.
Ticks to_climb(std::int64_t first, std::int64_t wanted, Millipoints gain) {
  if (first >= wanted) return {};
  return gain.count == 0 ? never_ticks : Ticks{divide_up(wanted - first, gain.count)};
}

}  // namespace

Ticks Timing::to_suspicious(const SightPolicy& sight) const {
  const Peak peak = peak_of(sight);
  if (!peak.sees) return never_ticks;
  return std::min(to_detected(sight),
                  to_climb(peak.gain.count, level(archetype_.meter.suspicious), peak.gain));
}

Ticks Timing::to_detected(const SightPolicy& sight) const {
  const Peak peak = peak_of(sight);
  if (!peak.sees) return never_ticks;
  return to_acquire(archetype_.acquire, peak.gain.count, peak.gain, sight.interval_ticks(rate_));
}

Ticks Timing::slowest_detection(const SightPolicy& sight) const {
  const Millipoints gain = least_gain(sight);
  return to_acquire(archetype_.acquire, gain.count, gain, sight.interval_ticks(rate_));
}

Ticks Timing::to_acquire(const AcquirePolicy& acquire, std::int64_t first_meter, Millipoints gain,
                         Ticks interval) const {
  const Ticks held =
      to_climb(first_meter, level(acquire.threshold), gain) + rate_.ticks_up(acquire.delay);
  return saturated(std::max(held, interval * (acquire.samples - 1)));
}

Ticks Timing::fastest_detection(const DetectionScope& scope, Billionths loudness) const {
  const auto reaches = [&](Micrometres range) {
    return !scope.beyond || whole_millimetres(ring_reach(range, loudness)) > *scope.beyond;
  };
  std::int64_t by_noise = 0;
  if (scope.noise && archetype_.hearing) {
    for (const Ring& ring : archetype_.hearing->rings) {
      // Another target can bring about any alertness, and a noise can be of any kind.
      if (!reaches(ring.range) || ring.when.empty()) continue;
      if (ring.acquires) return {};
      // Nothing limits how many noises fall on one tick.
      if (ring.amount.count > 0) by_noise = level(archetype_.hearing->cap);
    }
  }
  Millipoints gain;
  Ticks interval = never_ticks;
  for (const SightPolicy& sight : archetype_.sights) {
    const Peak peak = peak_of(sight, scope.beyond);
    if (!peak.sees) continue;
    gain = std::max(gain, peak.gain);
    interval = std::min(interval, sight.interval_ticks(rate_));
  }
  if (interval == never_ticks) return never_ticks;
  const Ticks first =
      to_acquire(archetype_.acquire, std::max(gain.count, by_noise), gain, interval);
  if (!scope.reacquisition || archetype_.release.delay == never) return first;
  const std::int64_t meter = std::max(highest_meter_when_lost() + gain.count, by_noise);
  return std::min(first, to_acquire(archetype_.reacquire, meter, gain, interval));
}

std::int64_t Timing::highest_meter_when_lost() const {
  const std::int64_t threshold = level(archetype_.release.threshold);
  const std::int64_t full = level(full_meter);
  const std::int64_t delay = rate_.ticks_up(archetype_.release.delay).count;
  const std::int64_t decay = std::min(archetype_.meter.decay.count, full);
  // The meter sinks to the threshold first, or is there already when the target goes.
  const std::int64_t sunk = threshold == full || decay == full ? 0 : threshold - decay * delay;
  // Thin smoke can slow any gain that is a number, until it only just reaches a threshold.
  const auto is_number = [](const SightPolicy& sight) { return sight.gain != instant; };
  const std::int64_t least =
      std::ranges::any_of(archetype_.sights, is_number)
          ? level(std::min(archetype_.acquire.threshold, archetype_.reacquire.threshold))
          : full;
  if (least > threshold && delay == 0) return sunk;
  const std::int64_t decaying = delay + 1 - rate_.ticks_up(archetype_.meter.decay_delay).count;
  return std::max({std::int64_t{0}, sunk, threshold - decay * std::max<std::int64_t>(0, decaying)});
}

Ticks Timing::to_lost(std::int64_t meter) const {
  const Ticks delay = rate_.ticks_up(archetype_.release.delay);
  const std::int64_t excess = meter - level(archetype_.release.threshold);
  if (excess <= 0) return saturated(delay + Ticks{1});
  return saturated(rate_.ticks_up(archetype_.meter.decay_delay) +
                   Ticks{divide_up(excess, archetype_.meter.decay.count)} + delay);
}

std::int64_t Timing::least_meter_on_detection() const {
  std::int64_t least = level(full_meter);
  for (const SightPolicy& sight : archetype_.sights) {
    const std::int64_t gain = std::min(least_gain(sight).count, level(full_meter));
    for (const AcquirePolicy* acquire : {&archetype_.acquire, &archetype_.reacquire}) {
      least = std::min(least, std::max(gain, level(acquire->threshold)) +
                                  gain * rate_.ticks_up(acquire->delay).count);
    }
  }
  return least;
}

bool Timing::can_hesitate() const {
  const auto is_slow = [&](const SightPolicy& sight) { return slowest_detection(sight).count > 0; };
  const auto only_warns = [](const Ring& ring) { return !ring.acquires; };
  const auto& hearing = archetype_.hearing;
  return std::any_of(archetype_.sights.begin(), archetype_.sights.end(), is_slow) ||
         (hearing && std::any_of(hearing->rings.begin(), hearing->rings.end(), only_warns));
}

Ticks Timing::to_calm() const {
  Ticks held;  // A verdict outlasts its sample by this.
  for (const SightPolicy& sight : archetype_.sights) {
    held = std::max(held, sight.interval_ticks(rate_) - Ticks{1});
  }
  const Ticks from_detected =
      held + to_lost(level(full_meter)) + rate_.ticks_up(archetype_.memory.lost);
  // A clue or hidden damage leaves a suspicion, however quick the senses are.
  return saturated(std::max(from_detected, rate_.ticks_up(archetype_.memory.suspicious)));
}

}  // namespace sightline::inline trace
