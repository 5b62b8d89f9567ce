// What a change of state must rest on, and wait for.
#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/invariants_pair.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

bool is_legal(State from, State to) {
  switch (to) {
    case State::detected:
      return from != State::detected;
    case State::lost:
      return from == State::detected;
    case State::suspicious:
      return from <= State::forgotten;
    case State::forgotten:
      return from == State::suspicious || from == State::lost;
    case State::unknown:
      break;
  }
  return false;
}

}  // namespace

void PairAudit::take_state(const TraceEvent& event) {
  check_alert_has_gone(event.time);
  if (event.to == State::forgotten && event.from == state_ && state_ > State::forgotten &&
      event.time <= made_to_forget_ + slack_) {
    // The tick itself may change the pair again.
    state_ = State::forgotten;
    entered_ = made_to_forget_ = long_ago;
    return;
  }
  check_is_legal(event);
  check_evidence(event);
  if (event.at) check_last_known(event);
  if (event.to == State::detected) check_acquire_delay(event);
  if (event.to == State::lost || event.to == State::forgotten) check_fading_delay(event);

  // An unknown or forgotten pair has kept no evidence from before.
  if (state_ <= State::forgotten && own_evidence_ != event.time) own_evidence_ = long_ago;
  state_ = event.to;
  entered_ = event.time;
}

void PairAudit::check_is_legal(const TraceEvent& event) {
  const auto fail = [&](const std::string& cause) {
    violate(Invariant::legal_change, event.time,
            fmt::format("it goes from {} to {}, {}", word(event.from), word(event.to), cause));
  };
  if (event.from != state_) return fail(fmt::format("but it was {}", word(state_)));
  if (!is_legal(event.from, event.to)) return fail("which no rule allows");
  const Scenario& scenario = context_.scenario;
  if (event.to == State::detected && !scenario.may_detect(observer_, target_)) {
    return fail("but it is only a clue, while it is disabled");
  }
  // One frame of a game may run several ticks, and its meter is not exact.
  if (!is_exact_) return;
  if (event.time == entered_) return fail("its second change on one tick");
  if (!event.meter) return;
  constexpr Millipoints last_digit{1};  // A game may round it the other way.
  const auto& acquire = state_ == State::lost ? archetype_.reacquire : archetype_.acquire;
  if ((event.to == State::detected && *event.meter + last_digit < acquire.threshold) ||
      (event.to == State::lost && *event.meter - last_digit > archetype_.release.threshold) ||
      (event.to == State::suspicious && !may_sense(Sense::alert, event.time) &&
       *event.meter + last_digit < archetype_.meter.suspicious)) {
    fail("short of the threshold, with the meter at " + thousandths_text(event.meter->count));
  }
}

void PairAudit::check_evidence(const TraceEvent& event) {
  if (!event.cause.empty()) return;  // The game has named what told it.
  const Nanoseconds now = event.time;
  if (event.to == State::detected && !may_sense(Sense::sight, now) && !may_be_struck(now)) {
    violate(Invariant::evidence, now,
            "it is detected without sight, touch, damage or a noise that acquires");
  }
  if (event.to == State::suspicious && !may_sense(Sense::alert, now) &&
      !may_have_sensed_since(now)) {
    violate(Invariant::evidence, now, "it is suspicious with nothing sensed and no alert");
  }
}

void PairAudit::check_acquire_delay(const TraceEvent& event) {
  const bool again = state_ == State::lost;
  const AcquirePolicy& acquire = again ? archetype_.reacquire : archetype_.acquire;
  const std::string_view key = again ? "reacquire.delay" : "acquire.delay";
  if (may_be_struck(event.time)) return;
  if (!context_.reported.sight) {
    // While the delay runs the pair is already lost, or stirred enough to be suspicious.
    if (!again && archetype_.meter.suspicious > acquire.threshold) return;
    return check_wait(event, state_ <= State::forgotten ? event.time : entered_, acquire.delay,
                      "it can first have been seen", key);
  }
  if (!seen_.is_open()) return;
  check_wait(event, seen_.from, acquire.delay, "it came into sight", key);
  const auto has_enough_samples = [&](const SightPolicy& sight) {
    // A trace that names no sight has one entry for them all.
    const auto since = seeing_since_.find(seeing_since_.contains("") ? "" : sight.name);
    if (since == seeing_since_.end()) return false;
    const Nanoseconds apart = is_exact_ ? rate_.time(sight.interval_ticks(rate_)) : sight.interval;
    return Int128{(event.time - since->second + slack_).count} >=
           Int128{apart.count} * (acquire.samples - 1);
  };
  if (acquire.samples > 1 &&
      std::none_of(archetype_.sights.begin(), archetype_.sights.end(), has_enough_samples)) {
    violate(Invariant::delay, event.time,
            fmt::format("it is detected before any sight has seen on {} samples", acquire.samples));
  }
}

void PairAudit::check_fading_delay(const TraceEvent& event) {
  const bool is_confirmed = seen_.is_open() || touched_.is_open();
  if (is_confirmed || (event.to == State::forgotten && alert_)) {
    // A game may log the end of the cause a little after its effect.
    if (!is_exact_) return;
    return violate(Invariant::delay, event.time,
                   fmt::format("it is {} while {}", word(event.to),
                               is_confirmed ? "it is seen or touched" : "an alert is held"));
  }
  if (event.to == State::lost) {
    check_wait(event, std::max(unconfirmed_since_, entered_ + rate_.time({1})),
               archetype_.release.delay, "it can last have been confirmed", "release.delay");
  } else if (state_ == State::lost) {
    check_wait(event, std::max(own_evidence_, entered_), archetype_.memory.lost,
               "it was lost or last sensed", "memory.lost");
  } else if (own_evidence_ != long_ago) {
    check_wait(event, own_evidence_, archetype_.memory.suspicious, "its last evidence",
               "memory.suspicious");
  }
}

}  // namespace sightline::inline trace
