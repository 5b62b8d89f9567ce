#include "runtime/awareness/pair.hpp"

#include <algorithm>

#include "runtime/awareness/deadline.hpp"

namespace sightline::inline awareness {
namespace {

void take_evidence(Pair& pair, const PairStimulus& stimulus, Ticks now) {
  pair.seen = stimulus.seen();
  if (!stimulus.sensed()) return;
  pair.keep_if_newer(stimulus.evidence);
  for (std::size_t sense = 0; sense < pair.last_offer.size(); ++sense) {
    if (stimulus.senses.has(static_cast<Sense>(sense))) pair.last_offer[sense] = now;
  }
}

void move_meter(Pair& pair, const PairStimulus& stimulus, const AwarenessRules& rules, Ticks now) {
  const bool fed_by_noise =
      stimulus.noise.count > 0 && pair.meter <= rules.noise_cap && pair.state != State::detected;
  if (stimulus.confirmed() || fed_by_noise || stimulus.hidden_damage) {
    pair.last_fed = now;
    const MeterUnits gain = stimulus.struck ? rules.full : AwarenessRules::per_tick(stimulus.gain);
    pair.meter = std::min(rules.full, pair.meter + gain);
    if (pair.meter < rules.noise_cap) {
      pair.meter = std::min(rules.noise_cap, pair.meter + rules.units(stimulus.noise));
    }
    if (stimulus.hidden_damage) pair.meter = std::max(pair.meter, rules.suspicious);
  } else if (now - pair.last_fed > rules.decay_delay) {
    pair.meter = std::max(MeterUnits{}, pair.meter - rules.decay);
  }
}

void take_alert(Pair& pair, const PairStimulus& stimulus, const Alert* arrival,
                const ObserverTick& tick) {
  if (pair.alert && pair.alert->expires <= tick.now) {
    tick.report(pair.target, AlertExpired{pair.alert->origin});
    pair.alert.reset();
  }
  if (arrival == nullptr || (pair.state == State::detected && stimulus.confirmed())) return;
  if (pair.alert && arrival->observation.tick <= pair.alert->observation.tick) return;
  pair.alert = *arrival;
  tick.report(pair.target, AlertAccepted{*arrival});

  if (!tick.rules.alerts || arrival->hops_left == 0) return;
  Alert& relayed = tick.alerts_sent.emplace_back(*arrival);
  relayed.sender = tick.observer;
  ++relayed.hops;
  --relayed.hops_left;
}

// One streak serves both conditions: each is false on the tick at which the other takes over.
bool has_held(Pair& pair, bool condition, Ticks span) {
  pair.streak = condition ? pair.streak + Ticks{1} : Ticks{};
  return pair.streak > span;
}

State next_state(Pair& pair, const PairStimulus& stimulus, const AwarenessRules& rules, Ticks now) {
  if (pair.state == State::detected) {
    const bool fading = !stimulus.confirmed() && pair.meter <= rules.release_threshold;
    return has_held(pair, fading, rules.release_delay) ? State::lost : State::detected;
  }
  const auto& acquire = pair.state == State::lost ? rules.reacquire : rules.acquire;
  const bool watched =
      has_held(pair, stimulus.seen() && pair.meter >= acquire.threshold, acquire.delay);
  const bool certain = stimulus.struck || (watched && stimulus.samples >= acquire.samples);
  if (certain && !stimulus.is_clue) return State::detected;

  if (!pair.is_tracked()) {
    const bool is_suspicious = (stimulus.sensed() && pair.meter >= rules.suspicious) || pair.alert;
    return is_suspicious ? State::suspicious : pair.state;
  }
  if (stimulus.sensed() || pair.alert) return pair.state;
  const bool faded = pair.state == State::lost
                         ? now - std::max(pair.entered, pair.evidence->tick) >= rules.lost_memory
                         : !pair.evidence || now - pair.evidence->tick >= rules.suspicious_memory;
  return faded ? State::forgotten : pair.state;
}

void drop_evidence(Pair& pair) {
  pair.evidence.reset();
  pair.last_offer = Pair::never_offered;
}

void enter(Pair& pair, State state, const ObserverTick& tick) {
  tick.report(pair.target, StateChanged{pair.state, state, tick.rules.rounded_down(pair.meter),
                                        pair.last_known()});
  if (state != State::suspicious) pair.streak = {};
  pair.state = state;
  pair.entered = tick.now;
}

void send_if_due(const Pair& pair, const PairStimulus& stimulus, const ObserverTick& tick) {
  const auto& alerts = tick.rules.alerts;
  if (!alerts || pair.state != State::detected || !stimulus.confirmed()) return;
  if ((tick.now - pair.entered).count % alerts->repeat.count == 0) send_alert(pair, tick);
}

}  // namespace

Ticks step_pair(Pair& pair, const PairStimulus& stimulus, const Alert* arrival,
                const ObserverTick& tick) {
  catch_up(pair, tick.rules, tick.now);
  take_evidence(pair, stimulus, tick.now);
  move_meter(pair, stimulus, tick.rules, tick.now);
  if (pair.alert || arrival != nullptr) take_alert(pair, stimulus, arrival, tick);
  const State next = next_state(pair, stimulus, tick.rules, tick.now);
  if (next != pair.state) {
    next == State::forgotten ? forget_pair(pair, tick) : enter(pair, next, tick);
  }
  if (!pair.is_tracked()) drop_evidence(pair);
  send_if_due(pair, stimulus, tick);
  return start_waiting(pair, stimulus.gain, stimulus.is_clue, tick.rules, tick.now);
}

void send_alert(const Pair& pair, const ObserverTick& tick) {
  tick.alerts_sent.push_back({.target = pair.target,
                              .origin = tick.observer,
                              .sender = tick.observer,
                              .observation = *pair.evidence,
                              .expires = pair.evidence->tick + tick.rules.alerts->expiry,
                              .hops = 1,
                              .hops_left = tick.rules.alerts->hops - 1});
}

void forget_pair(Pair& pair, const ObserverTick& tick) {
  pair.meter = {};
  pair.streak = {};
  pair.alert.reset();
  drop_evidence(pair);
  if (pair.is_tracked()) enter(pair, State::forgotten, tick);
}

}  // namespace sightline::inline awareness
