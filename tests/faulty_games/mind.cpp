// The meter, alerts and states of one pair.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "game.hpp"

namespace sightline::faulty {

void Game::think(Pair& pair, const Input& input) {
  move_meter(pair, input);
  take_alerts(pair, input);
  if (const State next = next_state(pair, input); next != pair.state) {
    std::string rest = fmt::format(R"(,"to":"{}")", word(next));
    if (next == State::forgotten) {
      pair.meter = 0;
    } else {
      rest += fmt::format(R"(,"last_known":{{"at":{}}})", point_json(last_known(pair).at));
    }
    log("state", pair.observer, pair.target, rest);
    pair.state = next;
    pair.in_state = {now_};
    if (next != State::suspicious) pair.acquiring = pair.releasing = {};
  }
  if (pair.state < State::suspicious) {
    pair.own.reset();
    pair.last_offer.clear();
  }
  const std::optional<AlertPolicy>& alerts = pair.rules->alerts;
  if (alerts && pair.state == State::detected && input.confirmed() &&
      (now_ - *pair.in_state.since).count % rate_.ticks_up(alerts->repeat).count == 0) {
    send(pair, {.clue = *pair.own,
                .expires = pair.own->tick + rate_.ticks_up(alerts->expiry),
                .origin = pair.observer,
                .hops_left = alerts->hops});
  }
}

void Game::move_meter(Pair& pair, const Input& input) const {
  const std::int64_t full = level(full_meter);
  const std::int64_t cap = pair.rules->hearing ? level(pair.rules->hearing->cap) : full;
  if (!input.confirmed() &&
      (input.noise == 0 || pair.meter > cap || pair.state == State::detected)) {
    if (now_ - pair.last_fed <= rate_.ticks_up(pair.rules->meter.decay_delay)) return;
    pair.meter = std::max<std::int64_t>(0, pair.meter - pair.rules->meter.decay.count);
    return;
  }
  pair.last_fed = now_;
  std::int64_t gain = input.struck ? instant.count : input.gain;
  if (fault_ == Fault::meter_per_frame && gain != instant.count) {
    constexpr std::int64_t tuned_at_fps = 60;
    gain = gain * rate_.per_second * new_frames_ / tuned_at_fps;
  }
  pair.meter = std::min(full, pair.meter + gain);
  if (pair.meter < cap) pair.meter = std::min(cap, pair.meter + input.noise);
}

void Game::take_alerts(Pair& pair, const Input& input) {
  const auto has_expired = [&](const Alert& alert) {
    return fault_ != Fault::endless_alerts && alert.expires <= now_;
  };
  if (pair.alert && has_expired(*pair.alert)) {
    log("alert_expired", pair.observer, pair.target,
        R"(,"origin":)" + name_json(pair.alert->origin));
    pair.alert.reset();
  }
  const auto worth = [](const Alert& alert) {
    return std::tuple(alert.clue.tick, alert.expires, alert.hops_left, SIZE_MAX - alert.origin,
                      SIZE_MAX - alert.sender, alert.sent);
  };
  std::optional<Alert> best;
  for (auto [one, end] = pair.on_the_way.equal_range(now_); one != end; ++one) {
    const Alert& alert = one->second;
    if (!has_expired(alert) && (!best || worth(alert) > worth(*best))) best = alert;
  }
  if (!best || (pair.state == State::detected && input.confirmed())) return;
  if (pair.alert && best->clue.tick <= pair.alert->clue.tick) return;
  pair.alert = best;
  log("alert", pair.observer, pair.target,
      fmt::format(R"(,"origin":{},"expires":{},"observed":{})", name_json(best->origin),
                  time_json(best->expires), time_json(best->clue.tick)));
  if (!pair.rules->alerts || best->hops_left == 0) return;
  if (fault_ == Fault::relay_renews)
    best->expires = now_ + rate_.ticks_up(pair.rules->alerts->expiry);
  send(pair, *best);
}

State Game::next_state(Pair& pair, const Input& input) const {
  const Archetype& rules = *pair.rules;
  if (pair.state == State::detected) {
    const bool fading = !input.confirmed() && pair.meter <= level(rules.release.threshold);
    const Nanoseconds delay =
        fault_ == Fault::no_release_delay ? Nanoseconds{} : rules.release.delay;
    return has_held(pair.releasing, fading, delay) ? State::lost : pair.state;
  }
  const AcquirePolicy& acquire = pair.state == State::lost ? rules.reacquire : rules.acquire;
  const bool watched =
      has_held(pair.acquiring, input.seen && pair.meter >= level(acquire.threshold), acquire.delay);
  if (input.struck || (watched && input.samples >= acquire.samples)) return State::detected;
  if (pair.state < State::suspicious) {
    const bool stirred = input.sensed() && pair.meter >= level(rules.meter.suspicious);
    return stirred || pair.alert ? State::suspicious : pair.state;
  }
  const Nanoseconds memory =
      pair.state == State::lost ? rules.memory.lost : rules.memory.suspicious;
  const bool forgets = !input.sensed() && !pair.alert &&
                       (!pair.own || now_ - pair.own->tick >= rate_.ticks_up(memory)) &&
                       (pair.state != State::lost || has_held(pair.in_state, true, memory));
  return forgets ? State::forgotten : pair.state;
}

void Game::send(const Pair& pair, Alert alert) {
  const AlertPolicy& rules = *pair.rules->alerts;
  const std::vector<std::string>& friends = job_.actors[pair.observer].friendly_teams;
  alert.sender = pair.observer;
  alert.sent = now_;
  --alert.hops_left;
  for (Pair& other : pairs_) {
    if (other.target != pair.target || &other == &pair || other.observer == alert.origin ||
        std::count(friends.begin(), friends.end(), job_.actors[other.observer].team) == 0 ||
        !within(feet(pair.observer), feet(other.observer), rules.range)) {
      continue;
    }
    other.on_the_way.emplace(now_ + std::max(Ticks{1}, rate_.ticks_up(rules.delay)), alert);
  }
}

bool Game::has_held(Timer& timer, bool condition, Nanoseconds span) const {
  if (!condition) timer = {};
  if (!condition || span == never) return false;
  if (!timer.since) timer = {now_};
  const Ticks ticks = rate_.ticks_up(span);
  if (fault_ != Fault::float_timers) return now_ - *timer.since >= ticks;
  return timer.seconds >= static_cast<float>(ticks.count) / static_cast<float>(rate_.per_second);
}

Game::Clue Game::last_known(const Pair& pair) const {
  const bool by_alert = pair.alert && (!pair.own || pair.alert->clue.tick > pair.own->tick);
  Clue clue = by_alert ? pair.alert->clue : pair.own.value();
  if (fault_ == Fault::omniscient) clue.at = feet(pair.target);
  return clue;
}

}  // namespace sightline::faulty
