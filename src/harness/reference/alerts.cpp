#include <algorithm>
#include <tuple>

#include "harness/reference/reference.hpp"

namespace sightline::inline reference {
namespace {

// The least is the best. Ids are in the order of names.
auto arrival_rank(const ReferenceState::SentAlert& arrival) {
  const Alert& alert = arrival.alert;
  return std::tuple{-alert.observation.tick,
                    -alert.expires,
                    -alert.hops_left,
                    alert.origin,
                    alert.sender,
                    -arrival.sent};
}

}  // namespace

bool Reference::has_expired(const Alert& alert) {
  return alert.expires <= now;
}

bool Reference::accepts(const Pair& pair, const Alert& alert) {
  return !(pair.state == State::detected && pair.sensed.confirmed()) && is_awake(pair.observer) &&
         watches_for(pair) &&
         (!pair.alert || alert.observation.tick > pair.alert->observation.tick);
}

bool Reference::take_alerts(Pair& pair) {
  if (pair.alert && has_expired(*pair.alert)) {
    report({now, pair.observer, pair.target, AlertExpired{pair.alert->origin}});
    pair.alert.reset();
  }
  if (pair.incoming.empty()) return false;
  std::optional<SentAlert> best;
  for (const SentAlert& arrival : pair.incoming) {
    if (arrival.arrives > now || has_expired(arrival.alert)) continue;
    if (!best || arrival_rank(arrival) < arrival_rank(*best)) best = arrival;
  }
  std::erase_if(pair.incoming, [&](const SentAlert& arrival) { return arrival.arrives <= now; });
  if (!best || !accepts(pair, best->alert)) return false;
  pair.alert = best->alert;
  report({now, pair.observer, pair.target, AlertAccepted{best->alert}});
  return true;
}

bool Reference::repeat_is_due(const Pair& pair) {
  const Ticks period = std::max(Ticks{1}, ticks(pair.archetype->alerts->repeat));
  return (now - pair.entered).count % period.count == 0;
}

bool Reference::calls_out(Pair& pair, bool state_changed) {
  const AlertPolicy& policy = *pair.archetype->alerts;
  const bool alarmed =
      pair.state == State::detected ||
      (pair.state == State::suspicious && policy.from == AlertFrom::suspicious && notices(pair));
  if (state_changed && alarmed && !pair.winding_up) pair.winding_up = now;
  if (pair.winding_up) {
    if (!has_elapsed(pair, Delay::windup, pair.winding_up, policy.windup)) return false;
    pair.winding_up.reset();
    return true;
  }
  return pair.state == State::detected && pair.sensed.confirmed() && repeat_is_due(pair);
}

Alert Reference::own_alert(const Pair& pair, const Evidence& evidence) {
  const AlertPolicy& policy = *pair.archetype->alerts;
  return {.target = pair.target,
          .origin = pair.observer,
          .sender = pair.observer,
          .observation = evidence,
          .expires = evidence.tick + ticks(policy.expiry),
          .hops = 1,
          .hops_left = static_cast<std::int32_t>(policy.hops - 1)};
}

std::optional<Alert> Reference::relayed(const Pair& pair, Alert alert) {
  if (alert.hops_left <= 0) return std::nullopt;
  alert.sender = pair.observer;
  ++alert.hops;
  --alert.hops_left;
  return alert;
}

void Reference::send_alerts(Pair& pair, bool state_changed, bool accepted) {
  if (!pair.archetype->alerts || !is_awake(pair.observer)) {
    pair.winding_up.reset();
    return;
  }
  if (calls_out(pair, state_changed) && pair.evidence) send(pair, own_alert(pair, *pair.evidence));
  if (!accepted || !pair.alert) return;
  if (const std::optional<Alert> relay = relayed(pair, *pair.alert)) send(pair, *relay);
}

bool Reference::reaches(const Pair& sender, const Pair& receiver, const Alert& alert) {
  const AlertPolicy& policy = *sender.archetype->alerts;
  const ActorId from = sender.observer;
  const ActorId to = receiver.observer;
  if (to == from || to == alert.origin || !is_awake(to) || !watches_for(receiver) ||
      std::ranges::count(receiver.archetype->listens, policy.channel) == 0 ||
      attitude(from, to) != Attitude::friendly) {
    return false;
  }
  const Millimetres apart = measure(Use::alert, feet(from), feet(to));
  const Micrometres muffled{
      static_cast<std::int64_t>(Int128{policy.range.count} * policy.muffle.count / billion)};
  return is_within(Use::alert, apart, muffled) ||
         (is_within(Use::alert, apart, policy.range) &&
          !blocked(Use::alert, eye(from), eye(to), policy.ignores));
}

void Reference::send(const Pair& sender, const Alert& alert) {
  const Ticks arrives = now + std::max(Ticks{1}, ticks(sender.archetype->alerts->delay));
  for (Observer& observer : observers) {
    for (Pair& receiver : observer.pairs) {
      if (receiver.target == alert.target && reaches(sender, receiver, alert)) {
        receiver.incoming.push_back({alert, now, arrives});
      }
    }
  }
}

}  // namespace sightline::inline reference
