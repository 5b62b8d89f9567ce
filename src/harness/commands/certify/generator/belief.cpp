#include "harness/commands/certify/generator/belief.hpp"

#include <algorithm>

namespace sightline::inline cmd_certify {

Belief::Belief(const Archetype& archetype, std::string_view name, TickRate rate)
    : archetype_(&archetype), name_(name), rate_(rate) {}

void Belief::move_meter(Ticks now, const Percepts& percepts, bool confirmed) {
  const std::int64_t full = level(full_meter);
  const std::int64_t cap = archetype_->hearing ? level(archetype_->hearing->cap) : 0;
  const bool is_loud = percepts.amount.count > 0 && meter_ <= cap && state_ != State::detected;
  if (confirmed || is_loud || percepts.stung) {
    unfed_since_ = now + Ticks{1};
    meter_ = percepts.struck ? full : std::min(full, meter_ + percepts.gain.count);
    meter_ = std::max(meter_, std::min(cap, meter_ + level(percepts.amount)));
    if (percepts.stung) meter_ = std::max(meter_, level(archetype_->meter.suspicious));
  } else if (has_passed(archetype_->meter.decay_delay, unfed_since_, now)) {
    meter_ = std::max<std::int64_t>(0, meter_ - archetype_->meter.decay.count);
  }
}

State Belief::next_state(Ticks now, const Percepts& percepts, bool confirmed) {
  const auto has_held = [&](bool condition, Ticks& since, Nanoseconds span) {
    if (!condition) since = now + Ticks{1};
    return condition && has_passed(span, since, now);
  };
  const auto acquires = [&](const AcquirePolicy& rule, Ticks& since) {
    return has_held(percepts.seen() && meter_ >= level(rule.threshold), since, rule.delay) &&
           percepts.samples >= rule.samples;
  };
  const Archetype& rules = *archetype_;
  const bool acquired = acquires(rules.acquire, acquiring_since_);
  const bool reacquired = acquires(rules.reacquire, reacquiring_since_);
  const bool released = has_held(!confirmed && meter_ <= level(rules.release.threshold),
                                 releasing_since_, rules.release.delay);
  const bool sensed = percepts.clue.has_value();

  if (state_ == State::detected) return released ? State::lost : state_;
  if (percepts.struck || (state_ == State::lost ? reacquired : acquired)) return State::detected;
  if (!is_tracked()) {
    const bool roused = (sensed && meter_ >= level(rules.meter.suspicious)) || rumour_;
    return roused ? State::suspicious : state_;
  }
  const Nanoseconds memory = state_ == State::lost ? rules.memory.lost : rules.memory.suspicious;
  const bool remembered = sensed || rumour_ || (clue_ && !has_passed(memory, clue_->tick, now)) ||
                          (state_ == State::lost && !has_passed(memory, entered_, now));
  return remembered ? state_ : State::forgotten;
}

bool Belief::sends(Ticks now, const Percepts& percepts, bool moved) {
  const AlertPolicy& alerts = *archetype_->alerts;
  const bool suspects = alerts.from == AlertFrom::suspicious && state_ == State::suspicious &&
                        percepts.clue && meter_ >= level(archetype_->meter.suspicious);
  if (moved && (suspects || state_ == State::detected) && !windup_ends_) {
    windup_ends_ = now + rate_.ticks_up(alerts.windup);
  }
  if (!windup_ends_) {
    return state_ == State::detected && (percepts.seen() || percepts.struck) &&
           (now - entered_).count % rate_.ticks_up(alerts.repeat).count == 0;
  }
  if (now < *windup_ends_) return false;
  windup_ends_.reset();
  return true;
}

std::vector<Rumour> Belief::step(Ticks now, const Percepts& percepts, const Rumour* arrival) {
  const bool confirmed = percepts.seen() || percepts.struck;
  if (percepts.clue && (!clue_ || percepts.clue->tick > clue_->tick)) clue_ = percepts.clue;
  for (std::size_t sense = 0; sense < offered_.size(); ++sense) {
    if (percepts.by[sense]) offered_[sense] = now;
  }
  move_meter(now, percepts, confirmed);

  std::vector<Rumour> sent;
  const std::optional<AlertPolicy>& alerts = archetype_->alerts;
  if (rumour_ && now >= rumour_->expires) rumour_.reset();
  if (arrival != nullptr && !(state_ == State::detected && confirmed) &&
      (!rumour_ || arrival->clue.tick > rumour_->clue.tick)) {
    rumour_ = *arrival;
    if (alerts && arrival->hops_left > 0) {
      sent.push_back(
          {arrival->clue, arrival->expires, arrival->hops_left - 1, arrival->origin, name_});
    }
  }

  const State next = next_state(now, percepts, confirmed);
  const bool moved = next != state_;
  if (moved) {
    state_ = next;
    entered_ = now;
    if (next == State::forgotten) meter_ = 0;
  }
  if (!is_tracked()) {
    clue_.reset();
    offered_ = {};
    windup_ends_.reset();
  }
  if (alerts && sends(now, percepts, moved)) {
    sent.push_back(
        {*clue_, clue_->tick + rate_.ticks_up(alerts->expiry), alerts->hops - 1, name_, name_});
  }
  return sent;
}

std::optional<Point> Belief::last_known() const {
  if (rumour_ && (!clue_ || rumour_->clue.tick > clue_->tick)) return rumour_->clue.at;
  return clue_ ? std::optional(clue_->at) : std::nullopt;
}

std::size_t Belief::sense_rank(Ticks now) const {
  const PrimaryPolicy& primary = archetype_->primary;
  const auto is_current = [&](Sense sense) {
    if (sense == Sense::alert) return is_alerted();
    const std::optional<Ticks>& offered = offered_[static_cast<std::size_t>(sense)];
    return offered && now - *offered <= rate_.ticks_up(primary.hold);
  };
  return static_cast<std::size_t>(
      std::find_if(primary.priority.begin(), primary.priority.end(), is_current) -
      primary.priority.begin());
}

}  // namespace sightline::inline cmd_certify
