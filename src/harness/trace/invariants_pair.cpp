#include "harness/trace/invariants_pair.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

// A tick's time is rounded down to the nanosecond, so a sum of a few is a little off.
constexpr Nanoseconds rounding{thousand};
std::ptrdiff_t acquiring_rings(const Archetype& archetype) {
  if (!archetype.hearing) return 0;
  const std::vector<Ring>& rings = archetype.hearing->rings;
  return std::count_if(rings.begin(), rings.end(), [](const Ring& ring) { return ring.acquires; });
}

const AlertPolicy* alerts_of(const Scenario& scenario, const std::string& name) {
  const std::optional<ActorId> actor = scenario.find_actor(name);
  if (!actor || !scenario.actors[*actor].spec.archetype) return nullptr;
  const std::optional<AlertPolicy>& alerts = scenario.archetype_of(*actor).alerts;
  return alerts ? &*alerts : nullptr;
}

}  // namespace

void record_violation(std::vector<Violation>& violations, Violation violation) {
  for (Violation& known : violations) {
    if (known.invariant != violation.invariant) continue;
    violation.count = ++known.count;
    if (violation.time < known.time) known = std::move(violation);
    return;
  }
  violations.push_back(std::move(violation));
}

PairAudit::PairAudit(Context& context, ActorId observer, ActorId target,
                     std::optional<Nanoseconds> tolerance)
    : context_(context),
      observer_(observer),
      target_(target),
      archetype_(context.scenario.archetype_of(observer)),
      rate_(context.scenario.tick_rate()),
      is_exact_(!tolerance),
      slack_(tolerance.value_or(Nanoseconds{}) + rounding) {
  const std::vector<Cue>& cues = context.scenario.cues;
  for (auto cue = cues.rbegin(); cue != cues.rend(); ++cue) {
    const auto* forget = std::get_if<Forget>(&cue->change);
    if (forget != nullptr && cue->actor == observer &&
        (forget->target == target || forget->target == nobody)) {
      forgettings_.push_back(rate_.time(rate_.ticks_up(cue->time)));
    }
  }
}

void PairAudit::follow_script(Nanoseconds now) {
  for (; !forgettings_.empty() && forgettings_.back() <= now + slack_; forgettings_.pop_back()) {
    made_to_forget_ = forgettings_.back();
    alert_.reset();
  }
}

bool PairAudit::may_be_hurt_unseen() const {
  return std::ranges::any_of(context_.scenario.damage, [&](const Damage& hit) {
    return hit.hidden && hit.victim == observer_ && hit.source == target_;
  });
}

void PairAudit::take_sense(const TraceEvent& event) {
  const Nanoseconds now = event.time;
  const Nanoseconds tick = rate_.time({1});
  if (event.kind == EventKind::sight) return take_sight(event);
  if (event.kind == EventKind::touch) {
    if (!event.on && touched_.is_open()) own_evidence_ = std::max(own_evidence_, now - tick);
    return switch_spell(touched_, event.on, now);
  }
  if (event.kind == EventKind::damage) {
    hurt_ = {now, now};
    // Hidden damage confirms nothing, and gives way to what a sight saw on an earlier sample.
    const bool may_be_hidden = may_be_hurt_unseen();
    if (!may_be_hidden || !seen_.is_open()) own_evidence_ = now;
    if (!may_be_hidden) unconfirmed_since_ = now + tick;
    return;
  }
  own_evidence_ = now;
  if (heard_.to != now) noises_.clear();
  if (event.at) noises_.push_back(*event.at);
  heard_ = {now, now};
  // The trace does not say which ring heard, so only hearing that always acquires surely confirms.
  if (archetype_.hearing && acquiring_rings(archetype_) == std::ssize(archetype_.hearing->rings)) {
    unconfirmed_since_ = now + tick;
  }
}

void PairAudit::take_sight(const TraceEvent& event) {
  if (event.on) {
    seeing_since_.emplace(event.sight, event.time);
  } else if (seeing_since_.erase(event.sight) > 0) {
    own_evidence_ = std::max(own_evidence_, event.time - interval_of(event.sight));
  }
  switch_spell(seen_, !seeing_since_.empty(), event.time);
}

void PairAudit::switch_spell(Spell& spell, bool on, Nanoseconds now) {
  if (on == spell.is_open()) return;
  const Nanoseconds tick_before = now - rate_.time({1});
  if (on) {
    // One sight may take over on the tick at which another stops.
    spell = {spell.to == tick_before ? spell.from : now, never};
    return;
  }
  spell.to = tick_before;
  unconfirmed_since_ = std::max(unconfirmed_since_, now);
}

void PairAudit::take_expiry(const TraceEvent& event) {
  if (alert_ && event.time > alert_->expires + slack_) check_alert_has_gone(event.time);
  alert_.reset();
}

void PairAudit::check_alert_has_gone(Nanoseconds now) {
  follow_script(now);
  if (!alert_ || now < alert_->expires + (is_exact_ ? Nanoseconds{} : slack_)) return;
  violate(Invariant::alert_life, alert_->expires,
          fmt::format("an alert expires, yet is still held at {}", time_text(now)));
  alert_->expires = never;
}

void PairAudit::take_alert(const TraceEvent& event, const PairAudit* origin) {
  check_alert_has_gone(event.time);
  alert_ = {event.observed, *event.expires, event.at};
  const auto fail = [&](std::string cause) {
    violate(Invariant::alert_life, event.time, std::move(cause));
  };
  const std::string& sender = event.sender.empty() ? event.origin : event.sender;
  if (context_.swapped.contains(event.origin) || context_.swapped.contains(sender)) return;
  const AlertPolicy* rules = alerts_of(context_.scenario, event.origin);
  const AlertPolicy* last_hop = alerts_of(context_.scenario, sender);
  if (rules == nullptr || last_hop == nullptr) {
    return fail(fmt::format("an alert comes from '{}', who sends none",
                            rules == nullptr ? event.origin : sender));
  }
  const Nanoseconds life = longest(rules->expiry);
  if (event.time >= *event.expires + (is_exact_ ? Nanoseconds{} : slack_)) {
    fail(fmt::format("an alert is accepted that expired at {}", time_text(*event.expires)));
  } else if (*event.expires > event.observed.value_or(event.time) + life ||
             (!event.observed && origin != nullptr &&
              !origin->may_have_sensed_since(*event.expires - life))) {
    fail(fmt::format("an alert lasts until {}, more than alerts.expiry ({}) after its observation",
                     time_text(*event.expires), time_text(rules->expiry)));
  }
  if (event.hops > rules->hops) {
    fail(fmt::format("an alert has travelled {}, but alerts.hops is {}",
                     counted(*event.hops, "hop"), rules->hops));
  } else if (sender != event.origin && event.hops.value_or(rules->hops) == 1) {
    fail(fmt::format("'{}' passes an alert on, though it is at its first hop", sender));
  }
  check_observation(event, origin);
  if (!event.observed || event.sender.empty()) return;
  check_wait(event, *event.observed, std::max(last_hop->delay, Nanoseconds{1}), "its observation",
             "alerts.delay");
}

void PairAudit::check_wait(const TraceEvent& event, Nanoseconds since, Nanoseconds span,
                           std::string_view after, std::string_view key) {
  if (event.time - since >= shortest(span)) return;
  const std::string what =
      event.kind == EventKind::alert ? "an alert arrives" : fmt::format("it is {}", word(event.to));
  violate(
      Invariant::delay, event.time,
      fmt::format("{} {} after {}, but {} {}", what,
                  time_text(std::max(event.time - since, Nanoseconds{})), after, key,
                  span == never ? "is never" : "lasts " + time_text(rate_.ticks_up(span), rate_)));
}

void PairAudit::violate(Invariant invariant, Nanoseconds time, std::string cause) {
  if (context_.swapped.contains(context_.scenario.name_of(observer_))) return;
  record_violation(context_.violations, {invariant, time, context_.scenario.name_of(observer_),
                                         context_.scenario.name_of(target_), std::move(cause)});
}

bool PairAudit::covers(const Spell& spell, Nanoseconds time) const {
  return time + slack_ >= spell.from && time - slack_ <= spell.to;
}

bool PairAudit::is_reported(Sense sense) const {
  const Reported& has = context_.reported;
  const std::array by_sense{has.damage, has.touch, has.sight, has.heard, has.alerts};
  return by_sense[static_cast<std::size_t>(sense)];
}

const PairAudit::Spell& PairAudit::spell_of(Sense sense) const {
  const std::array by_sense{&hurt_, &touched_, &seen_, &heard_};
  return *by_sense[static_cast<std::size_t>(sense)];
}

bool PairAudit::may_sense(Sense sense, Nanoseconds time) const {
  if (is_reported(sense)) {
    return sense == Sense::alert ? alert_.has_value() : covers(spell_of(sense), time);
  }
  const Scenario& scenario = context_.scenario;
  const auto any = [](const auto& items, const auto& test) {
    return std::any_of(items.begin(), items.end(), test);
  };
  switch (sense) {
    case Sense::sight:
      return !archetype_.sights.empty();
    case Sense::touch:
      return archetype_.touch;
    case Sense::hearing:
      return archetype_.hearing && any(scenario.noises, [&](const RepeatedNoise& noise) {
               return noise.first.source == target_ && noise.first.time <= time + slack_;
             });
    case Sense::damage:
      return scenario.behavior || any(scenario.damage, [&](const Damage& hit) {
               return hit.victim == observer_ && hit.source == target_ && hit.time <= time + slack_;
             });
    case Sense::alert:
      break;
  }
  return any(scenario.policy->archetypes, [](const Archetype& one) { return !!one.alerts; });
}

bool PairAudit::may_be_struck(Nanoseconds now) const {
  return may_sense(Sense::damage, now) || may_sense(Sense::touch, now) ||
         (acquiring_rings(archetype_) > 0 && may_sense(Sense::hearing, now));
}

bool PairAudit::may_have_sensed_since(Nanoseconds time) const {
  const auto senses = {Sense::damage, Sense::touch, Sense::sight, Sense::hearing};
  return std::any_of(senses.begin(), senses.end(), [&](Sense sense) {
    return is_reported(sense) ? spell_of(sense).to + slack_ >= time : may_sense(sense, never);
  });
}

// For a sight that the trace does not name, the longest.
Nanoseconds PairAudit::interval_of(const std::string& sight) const {
  Ticks interval{1};
  for (const SightPolicy& known : archetype_.sights) {
    if (known.name == sight) return rate_.time(known.interval_ticks(rate_));
    interval = std::max(interval, known.interval_ticks(rate_));
  }
  return rate_.time(interval);
}

Nanoseconds PairAudit::shortest(Nanoseconds span) const {
  if (span == never) return never + never;
  // A game need not round its timers up to ticks, nor wait for a tick to pass.
  return (is_exact_ ? rate_.time(rate_.ticks_up(span)) : span - rate_.time({1})) - slack_;
}

Nanoseconds PairAudit::longest(Nanoseconds span) const {
  return rate_.time(rate_.ticks_up(span)) + slack_;
}

}  // namespace sightline::inline trace
