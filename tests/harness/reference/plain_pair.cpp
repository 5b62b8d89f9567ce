#include "harness/reference/plain_pair.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sightline::plain {
namespace {

// The least is the best. Ids are in the order of names.
auto rank(const Letter& letter) {
  const Alert& alert = letter.alert;
  return std::tuple{-alert.observation.tick,
                    -alert.expires,
                    -alert.hops_left,
                    alert.origin,
                    alert.sender,
                    -letter.sent};
}

}  // namespace

Pair::Pair(const TickContext& stage, ActorId observer, ActorId target)
    : stage_(&stage),
      archetype_(&stage.scenario().archetype_of(observer)),
      observer_(observer),
      target_(target),
      senses_(stage, observer, target) {}

std::int64_t Pair::scaled(Millipoints value) const {
  return value.count * stage_->scenario().tick_rate().per_second;
}

template <class Condition>
bool Pair::has_held_for(Nanoseconds span, Condition condition) const {
  const Ticks before = stage_->ticks(span);
  return before.count < std::ssize(history_) &&
         std::all_of(history_.end() - 1 - before.count, history_.end(), condition);
}

void Pair::forget() {
  if (state_ >= State::suspicious) wiped_ = std::exchange(state_, State::forgotten);
  meter_ = 0;
  evidence_.reset();
  alert_.reset();
  wound_up_.reset();
  history_.clear();
  offers_.clear();
}

std::vector<Alert> Pair::step(State alertness, std::vector<Report>& reports) {
  const Sensed sensed = senses_.sense(state_ == State::detected, alertness, reports);
  take_evidence(sensed);
  move_meter(sensed);
  const bool accepted = take_alerts(sensed, reports);

  if (wiped_) reports.emplace_back(StateChanged{*wiped_, State::forgotten, {}, std::nullopt});
  wiped_.reset();
  const State from = state_;
  state_ = next_state(sensed);
  if (state_ == State::unknown || state_ == State::forgotten) {
    evidence_.reset();
    offers_.clear();
    wound_up_.reset();
  }
  if (state_ != from) {
    entered_ = stage_->tick();
    if (state_ == State::forgotten) meter_ = 0;
    reports.emplace_back(StateChanged{from, state_, {meter_ / scaled({1})}, last_known()});
  }
  return alerts_to_send(sensed, state_ != from, accepted);
}

void Pair::take_evidence(const Sensed& sensed) {
  for (const Evidence& offer : sensed.offers) {
    offers_.push_back({offer.sense, stage_->tick()});
    if (!evidence_ ||
        std::tuple{-offer.tick, offer.sense} < std::tuple{-evidence_->tick, evidence_->sense}) {
      evidence_ = offer;
    }
  }
}

void Pair::move_meter(const Sensed& sensed) {
  const std::int64_t full = scaled(full_meter);
  const std::int64_t cap = archetype_->hearing ? scaled(archetype_->hearing->cap) : full;
  const bool loud = std::ranges::any_of(sensed.noise_amounts,
                                        [](Millipoints amount) { return amount.count > 0; });
  const bool fed = sensed.confirmed() || sensed.hurt_unawares ||
                   (loud && meter_ <= cap && state_ != State::detected);
  history_.push_back({sensed.seen, sensed.confirmed(), fed});

  if (sensed.struck) {
    meter_ = full;
  } else if (fed) {
    meter_ =
        sensed.highest_gain == instant ? full : std::min(full, meter_ + sensed.highest_gain.count);
    for (const Millipoints amount : sensed.noise_amounts) {
      if (meter_ < cap) meter_ = std::min(cap, meter_ + scaled(amount));
    }
  } else if (has_held_for(archetype_->meter.decay_delay,
                          [](const Moment& moment) { return !moment.fed; })) {
    const Millipoints decay = archetype_->meter.decay;
    meter_ = decay == instant ? 0 : std::max<std::int64_t>(0, meter_ - decay.count);
  }
  if (sensed.hurt_unawares) meter_ = std::max(meter_, scaled(archetype_->meter.suspicious));
  history_.back().meter = meter_;
}

bool Pair::take_alerts(const Sensed& sensed, std::vector<Report>& reports) {
  const Ticks now = stage_->tick();
  if (alert_ && alert_->expires <= now) {
    reports.emplace_back(AlertExpired{alert_->origin});
    alert_.reset();
  }
  if (state_ == State::detected && sensed.confirmed()) return false;

  const Letter* best = nullptr;
  for (const Letter& letter : letters_) {
    if (letter.arrives != now || letter.alert.expires <= now) continue;
    if (best == nullptr || rank(letter) < rank(*best)) best = &letter;
  }
  if (best == nullptr || !stage_->is_awake(observer_) || !stage_->watches_for(observer_, target_)) {
    return false;
  }
  if (alert_ && best->alert.observation.tick <= alert_->observation.tick) return false;
  alert_ = best->alert;
  reports.emplace_back(AlertAccepted{best->alert});
  return true;
}

State Pair::next_state(const Sensed& sensed) const {
  const auto is_old = [&](Ticks tick, Nanoseconds span) {
    return stage_->tick() - tick >= stage_->ticks(span);
  };
  const auto has_faded = [&](Nanoseconds memory) {
    return !sensed.anything() && !alert_ && (!evidence_ || is_old(evidence_->tick, memory));
  };

  if (state_ == State::detected) {
    const ReleasePolicy& release = archetype_->release;
    const bool released = has_held_for(release.delay, [&](const Moment& moment) {
      return !moment.confirmed && moment.meter <= scaled(release.threshold);
    });
    return released ? State::lost : state_;
  }

  const AcquirePolicy& acquire =
      state_ == State::lost ? archetype_->reacquire : archetype_->acquire;
  const bool watched = has_held_for(acquire.delay, [&](const Moment& moment) {
    return moment.seen && moment.meter >= scaled(acquire.threshold);
  });
  if (stage_->spec(target_).kind == ActorKind::character &&
      (sensed.struck || (watched && senses_.some_sight_saw_on_last(acquire.samples)))) {
    return State::detected;
  }

  const MemoryPolicy& memory = archetype_->memory;
  if (state_ == State::suspicious) return has_faded(memory.suspicious) ? State::forgotten : state_;
  if (state_ == State::lost) {
    return has_faded(memory.lost) && is_old(entered_, memory.lost) ? State::forgotten : state_;
  }
  return notices(sensed) || alert_ ? State::suspicious : state_;
}

bool Pair::notices(const Sensed& sensed) const {
  return sensed.anything() && meter_ >= scaled(archetype_->meter.suspicious);
}

bool Pair::calls_out(const Sensed& sensed, bool changed, const AlertPolicy& policy) {
  const Ticks now = stage_->tick();
  const bool alarmed =
      state_ == State::detected ||
      (state_ == State::suspicious && policy.from == AlertFrom::suspicious && notices(sensed));
  if (changed && alarmed && !wound_up_) wound_up_ = now;
  if (wound_up_) {
    if (now - *wound_up_ < stage_->ticks(policy.windup)) return false;
    wound_up_.reset();
    return true;
  }
  return state_ == State::detected && sensed.confirmed() &&
         (now - entered_).count % stage_->ticks(policy.repeat).count == 0;
}

std::vector<Alert> Pair::alerts_to_send(const Sensed& sensed, bool changed, bool accepted) {
  std::vector<Alert> alerts;
  if (!archetype_->alerts || !stage_->is_awake(observer_)) {
    wound_up_.reset();
    return alerts;
  }
  const AlertPolicy& policy = *archetype_->alerts;

  if (calls_out(sensed, changed, policy) && evidence_) {
    alerts.push_back({.target = target_,
                      .origin = observer_,
                      .sender = observer_,
                      .observation = *evidence_,
                      .expires = evidence_->tick + stage_->ticks(policy.expiry),
                      .hops = 1,
                      .hops_left = static_cast<std::int32_t>(policy.hops - 1)});
  }
  if (accepted && alert_ && alert_->hops_left > 0) {
    Alert& relayed = alerts.emplace_back(*alert_);
    relayed.sender = observer_;
    ++relayed.hops;
    --relayed.hops_left;
  }
  return alerts;
}

std::optional<Evidence> Pair::last_known() const {
  if (alert_ && (!evidence_ || alert_->observation.tick > evidence_->tick)) {
    return Evidence{alert_->observation.at, alert_->observation.tick, Sense::alert};
  }
  return evidence_;
}

bool Pair::is_current(Sense sense) const {
  if (sense == Sense::alert) return alert_.has_value();
  const Ticks since = stage_->tick() - stage_->ticks(archetype_->primary.hold);
  return std::ranges::any_of(
      offers_, [&](const Offer& offer) { return offer.sense == sense && offer.tick >= since; });
}

}  // namespace sightline::plain
