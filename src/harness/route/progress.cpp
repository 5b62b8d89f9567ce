#include "harness/route/progress.hpp"

#include <algorithm>

namespace sightline::inline route {
namespace {

constexpr std::int64_t whole_share = Danger::full_meter_share;

std::int64_t capped_share(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? 0 : std::min(part, whole) * whole_share / whole;
}

std::int64_t meter_danger(const Pair& pair, MeterUnits meter, const AwarenessRules& rules,
                          Forbidden forbidden) {
  if (pair.is_tracked())
    return whole_share / 4 + capped_share(meter.count, rules.acquire.threshold.count);
  const MeterUnits limit =
      forbidden == Forbidden::noticing ? rules.suspicious : rules.acquire.threshold;
  return capped_share(meter.count, limit.count);
}

Ticks last_sensed_tick(Nanoseconds time, const CastRecording& cast) {
  return std::clamp(cast.rate().ticks_up(time) - Ticks{1}, Ticks{}, cast.last_tick());
}

}  // namespace

Danger::Danger(const Progress& progress, const CastRecording& cast, Forbidden forbidden) {
  const Ticks now = last_sensed_tick(progress.time, cast);
  for (const auto& [observer, pair] : progress.pairs) {
    const AwarenessRules& rules = cast.frame(observer, now).compiled->rules;
    const std::int64_t meter = meter_danger(pair, pair.meter, rules, forbidden);
    // Of two equal meters, the one that starts to decay sooner is a little better.
    const Ticks until_decay = std::max(Ticks{}, rules.decay_delay - (now - pair.last_fed));
    const bool decays = rules.decay_delay != never_ticks;
    const std::int64_t fresh =
        decays ? capped_share(until_decay.count, rules.decay_delay.count) : 0;
    add(observer, meter + meter * fresh / whole_share / 20 +
                      capped_share(pair.streak.count, rules.acquire.delay.count));
  }
  for (const HeldSighting& held : progress.sightings) {
    const std::int64_t needed = cast.frame(held.observer, now).compiled->rules.acquire.samples;
    if (needed > 1) add(held.observer, capped_share(held.samples, needed));
  }
}

Danger Danger::least_at(Nanoseconds time, const Progress& progress, const CastRecording& cast,
                        Forbidden forbidden) {
  Danger least;
  const Ticks now = last_sensed_tick(progress.time, cast);
  const Ticks then = last_sensed_tick(time, cast);
  for (const auto& [observer, pair] : progress.pairs) {
    const AwarenessRules& rules = cast.frame(observer, now).compiled->rules;
    const Ticks decaying = then - std::max(now, pair.last_fed + rules.decay_delay);
    const MeterUnits lost =
        std::min(rules.decay, rules.full) * std::max<std::int64_t>(0, decaying.count);
    least.add(observer,
              meter_danger(pair, std::max(MeterUnits{}, pair.meter - lost), rules, forbidden));
  }
  return least;
}

bool Danger::is_no_worse_than(const Danger& other, std::int32_t tolerance) const {
  if (total_ <= tolerance) return true;
  for (std::size_t index = 0; index < by_observer_.size(); ++index) {
    if (by_observer_[index] > other.by_observer_[index] + tolerance) return false;
  }
  return true;
}

void Danger::add(std::size_t observer, std::int64_t amount) {
  std::int32_t& sum = by_observer_[observer % by_observer_.size()];
  sum = static_cast<std::int32_t>(std::min(billion, sum + amount));
  total_ += amount;
}

}  // namespace sightline::inline route
