// A pair's evidence, meter and state.
#include <algorithm>
#include <tuple>

#include "harness/reference/reference.hpp"

namespace sightline::inline reference {

void Reference::forget(Pair& pair) {
  if (pair.state >= State::suspicious) pair.wiped = std::exchange(pair.state, State::forgotten);
  pair.meter = 0;
  pair.evidence.reset();
  pair.last_offer = {};
  pair.alert.reset();
  pair.unfed = pair.acquiring = pair.reacquiring = pair.releasing = pair.winding_up = Since{};
}

void Reference::take_evidence(Pair& pair) {
  for (const Evidence& offer : pair.sensed.offers) {
    pair.last_offer[static_cast<std::size_t>(offer.sense)] = now;
    if (!pair.evidence || std::tuple{-offer.tick, offer.sense} <
                              std::tuple{-pair.evidence->tick, pair.evidence->sense}) {
      pair.evidence = offer;
    }
  }
}

bool Reference::is_fed(const Pair& pair) {
  const Sensed& sensed = pair.sensed;
  const auto has_amount = [](const Heard& heard) { return heard.ring->amount.count > 0; };
  return sensed.confirmed() || sensed.hidden_damage ||
         (std::any_of(sensed.heard.begin(), sensed.heard.end(), has_amount) &&
          pair.meter <= scaled(pair.archetype->hearing->cap) && pair.state != State::detected);
}

void Reference::fill_meter(Pair& pair) {
  const Sensed& sensed = pair.sensed;
  const std::int64_t full = scaled(full_meter);
  pair.meter = sensed.struck || sensed.gain == instant
                   ? full
                   : std::min(full, pair.meter + sensed.gain.count);
  for (const Heard& heard : sensed.heard) {
    const std::int64_t cap = scaled(pair.archetype->hearing->cap);
    if (pair.meter < cap) pair.meter = std::min(cap, pair.meter + scaled(heard.ring->amount));
  }
}

void Reference::drain_meter(Pair& pair) {
  const Millipoints decay = pair.archetype->meter.decay;
  pair.meter = decay == instant ? 0 : std::max<std::int64_t>(0, pair.meter - decay.count);
}

void Reference::move_meter(Pair& pair) {
  const Archetype& rules = *pair.archetype;
  const Sensed& sensed = pair.sensed;
  const bool fed = is_fed(pair);
  run_timer(pair, pair.unfed, !fed);
  if (fed) {
    fill_meter(pair);
  } else if (has_elapsed(pair, Delay::decay, pair.unfed, rules.meter.decay_delay)) {
    drain_meter(pair);
  }
  if (sensed.hidden_damage) pair.meter = std::max(pair.meter, scaled(rules.meter.suspicious));

  run_timer(pair, pair.acquiring, sensed.seen && pair.meter >= scaled(rules.acquire.threshold));
  run_timer(pair, pair.reacquiring, sensed.seen && pair.meter >= scaled(rules.reacquire.threshold));
  run_timer(pair, pair.releasing,
            !sensed.confirmed() && pair.meter <= scaled(rules.release.threshold));
}

void Reference::run_timer(Pair& /*pair*/, Since& since, bool condition) {
  if (!condition) {
    since.reset();
  } else if (!since) {
    since = now;
  }
}

bool Reference::has_elapsed(const Pair& /*pair*/, Delay /*delay*/, Since since, Nanoseconds span) {
  return since && now - *since >= ticks(span);
}

bool Reference::notices(const Pair& pair) {
  return pair.sensed.anything() && pair.meter >= scaled(pair.archetype->meter.suspicious);
}

State Reference::next_state(const Pair& pair) {
  const Archetype& rules = *pair.archetype;
  if (pair.state == State::detected) {
    return has_elapsed(pair, Delay::release, pair.releasing, rules.release.delay) ? State::lost
                                                                                  : pair.state;
  }

  const bool is_lost = pair.state == State::lost;
  const AcquirePolicy& acquire = is_lost ? rules.reacquire : rules.acquire;
  const bool watched = has_elapsed(pair, Delay::acquire,
                                   is_lost ? pair.reacquiring : pair.acquiring, acquire.delay) &&
                       std::ranges::any_of(pair.sights, [&](const Sight& sight) {
                         return sight.samples >= acquire.samples;
                       });
  if ((pair.sensed.struck || watched) && !is_clue(pair)) {
    return State::detected;
  }

  if (pair.state < State::suspicious) {
    return notices(pair) || pair.alert ? State::suspicious : pair.state;
  }
  const Nanoseconds memory = is_lost ? rules.memory.lost : rules.memory.suspicious;
  const bool has_faded =
      !pair.sensed.anything() && !pair.alert &&
      (!pair.evidence || has_elapsed(pair, Delay::memory, pair.evidence->tick, memory)) &&
      (!is_lost || has_elapsed(pair, Delay::memory, pair.entered, memory));
  return has_faded ? State::forgotten : pair.state;
}

// Runs on every tick, also with the state that the pair is in.
void Reference::enter(Pair& pair, State state) {
  if (state != pair.state) {
    pair.entered = now;
    if (state == State::forgotten) pair.meter = 0;
  }
  pair.state = state;
  if (state >= State::suspicious) return;
  pair.evidence.reset();
  pair.last_offer = {};
  pair.winding_up.reset();
}

std::optional<Evidence> Reference::last_known(const Pair& pair) {
  if (pair.alert && (!pair.evidence || pair.alert->observation.tick > pair.evidence->tick)) {
    return Evidence{pair.alert->observation.at, pair.alert->observation.tick, Sense::alert};
  }
  return pair.evidence;
}

}  // namespace sightline::inline reference
