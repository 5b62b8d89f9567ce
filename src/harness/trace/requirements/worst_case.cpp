#include "harness/trace/requirements/worst_case.hpp"

#include <algorithm>
#include <tuple>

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

Ticks hop_time(const Policy& policy, const Archetype& sender) {
  return std::max(Ticks{1}, policy.tick_rate.ticks_up(sender.alerts->delay));
}

bool can_tell(const Policy& policy, const Archetype& sender, const Archetype& receiver) {
  return listens_to(receiver, sender) && !sender.detects.empty() && !receiver.detects.empty() &&
         policy.attitude(sender.team, receiver.team) == Attitude::friendly;
}

// An alert that has come to `holder`.
struct Hop {
  const Archetype* holder = nullptr;
  Ticks time;
  Micrometres length;
  std::size_t previous = 0;
};

// Of the legs from `first` on, keeps those that no other to the same holder beats in both ways.
void drop_beaten(std::vector<Hop>& legs, std::size_t first) {
  const auto order = [](const Hop& leg) {
    return std::tuple(std::string_view(leg.holder->name), leg.time, -leg.length, leg.previous);
  };
  std::sort(legs.begin() + static_cast<std::ptrdiff_t>(first), legs.end(),
            [&](const Hop& a, const Hop& b) { return order(a) < order(b); });
  std::size_t kept = first;
  for (std::size_t index = first; index < legs.size(); ++index) {
    const bool beaten = kept > first && legs[kept - 1].holder == legs[index].holder &&
                        legs[kept - 1].length >= legs[index].length;
    if (!beaten) legs[kept++] = legs[index];
  }
  legs.resize(kept);
}

// No route is longer than its hops at the longest range, nor than its life at the best speed.
Micrometres route_bound(const Policy& policy, const Archetype& origin, Ticks life) {
  std::int64_t by_hops = 0;
  Int128 by_time = 0;
  for (const Archetype& relay : policy.archetypes) {
    if (!relay.alerts) continue;
    const std::int64_t range = whole_millimetres(relay.alerts->range).count;
    by_hops = std::max(by_hops, range * origin.alerts->hops);
    by_time = std::max(by_time, Int128{range} * (life.count - 1) / hop_time(policy, relay).count);
  }
  return {static_cast<std::int64_t>(std::min(Int128{by_hops}, by_time))};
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

Ticks Timing::fastest_detection(const DetectionScope& scope) const {
  const auto reaches = [&](Micrometres range) {
    return !scope.beyond || whole_millimetres(range) > *scope.beyond;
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
  if (least_meter_on_detection() > threshold && delay == 0) return sunk;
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

bool Timing::watches_alone(const SightPolicy& sight) const {
  return std::none_of(archetype_.sights.begin(), archetype_.sights.end(), [&](const auto& other) {
    return other.interval_ticks(rate_) < sight.interval_ticks(rate_) &&
           sees_every_sample_of(other, sight, rate_);
  });
}

const SightPolicy* Timing::sight_without_heir() const {
  if (archetype_.release.delay == never) return nullptr;
  const std::vector<SightPolicy>& sights = archetype_.sights;
  for (const SightPolicy& sight : sights) {
    const auto inherits = [&](const SightPolicy& heir) {
      return takes_over_from(heir, sight, rate_);
    };
    if (!lists(sight.when, State::detected) && peak_of(sight).sees &&
        std::none_of(sights.begin(), sights.end(), inherits)) {
      return &sight;
    }
  }
  return nullptr;
}

Ticks Timing::cover_survived() const {
  if (sight_without_heir() != nullptr) return {};
  const Ticks fatal = to_lost(least_meter_on_detection());
  if (fatal == never_ticks) return never_ticks;
  Ticks survived = fatal - Ticks{1};
  for (const SightPolicy& sight : archetype_.sights) {
    // Cover that touches a sample hides the target until the next.
    const Ticks interval = sight.interval_ticks(rate_);
    if (watches_alone(sight)) {
      survived = std::min(survived, interval * ((fatal.count - 1) / interval.count));
    }
  }
  return survived;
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

AlertRoute longest_alert_route(const Policy& policy, const Archetype& origin) {
  constexpr std::size_t most_legs = 100'000;
  if (!origin.alerts) return {};
  const Ticks life = policy.tick_rate.ticks_up(origin.alerts->expiry);
  std::vector<Hop> legs{{&origin}};
  std::size_t first = 0;
  for (std::int64_t hop = 0; hop < origin.alerts->hops && first < legs.size(); ++hop) {
    const std::size_t end = legs.size();
    for (std::size_t index = first; index < end; ++index) {
      const Hop leg = legs[index];
      for (const Archetype& next : policy.archetypes) {
        if (!can_tell(policy, *leg.holder, next)) continue;
        const Ticks arrival = leg.time + hop_time(policy, *leg.holder);
        const Micrometres length = leg.length + whole_millimetres(leg.holder->alerts->range);
        if (arrival < life) legs.push_back({&next, arrival, length, index});
      }
      if (legs.size() > most_legs) return {route_bound(policy, origin, life)};
    }
    drop_beaten(legs, end);
    first = end;
  }
  if (legs.size() == 1) return {};
  auto leg = std::max_element(legs.begin() + 1, legs.end(),
                              [](const Hop& a, const Hop& b) { return a.length < b.length; });
  AlertRoute route{leg->length, {leg->holder}};
  while (leg != legs.begin()) {
    leg = legs.begin() + static_cast<std::ptrdiff_t>(leg->previous);
    route.stops.push_back(leg->holder);
  }
  std::reverse(route.stops.begin(), route.stops.end());
  return route;
}

std::vector<const Archetype*> alert_origins(const Policy& policy, const Archetype& receiver) {
  std::vector<const Archetype*> origins;
  std::vector<const Archetype*> met;
  std::vector<const Archetype*> frontier{&receiver};
  for (std::int64_t hops = 1; !frontier.empty(); ++hops) {
    std::vector<const Archetype*> senders;
    for (const Archetype& sender : policy.archetypes) {
      const auto is_told = [&](const Archetype* next) { return can_tell(policy, sender, *next); };
      if (std::count(met.begin(), met.end(), &sender) > 0 ||
          std::none_of(frontier.begin(), frontier.end(), is_told)) {
        continue;
      }
      met.push_back(&sender);
      senders.push_back(&sender);
      if (sender.alerts->hops >= hops &&
          hop_time(policy, sender) < policy.tick_rate.ticks_up(sender.alerts->expiry)) {
        origins.push_back(&sender);
      }
    }
    frontier = std::move(senders);
  }
  return origins;
}

Ticks slowest_calm(const Policy& policy, const Archetype& archetype) {
  Ticks slowest = Timing(archetype, policy.tick_rate).to_calm();
  for (const Archetype* origin : alert_origins(policy, archetype)) {
    slowest = std::max(slowest, policy.tick_rate.ticks_up(origin->alerts->expiry));
  }
  return slowest;
}

}  // namespace sightline::inline trace
