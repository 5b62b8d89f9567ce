#include "runtime/awareness/deadline.hpp"

#include <algorithm>

namespace sightline::inline awareness {
namespace {

const AwarenessRules::Acquire& acquire_rule(const Pair& pair, const AwarenessRules& rules) {
  return pair.state == State::lost ? rules.reacquire : rules.acquire;
}

// The condition whose ticks the streak counts, on a tick without touch, damage or noise.
bool streak_runs(const Pair& pair, const AwarenessRules& rules) {
  return pair.state == State::detected
             ? !pair.seen && pair.meter <= rules.release_threshold
             : pair.seen && pair.meter >= acquire_rule(pair, rules).threshold;
}

// At least 1.
Ticks ticks_to_move(MeterUnits way, MeterUnits per_tick) {
  if (way <= per_tick) return {1};
  return per_tick.count == 0 ? never_ticks : Ticks{divide_up(way.count, per_tick.count)};
}

Ticks last_tick_before_decay(const Pair& pair, const AwarenessRules& rules, Ticks now) {
  return std::max(now, pair.last_fed + rules.decay_delay);
}

Ticks deadline_while_seen(const Pair& pair, bool is_clue, const AwarenessRules& rules, Ticks now) {
  if (pair.state == State::detected) {
    if (!rules.alerts || rules.alerts->repeat == never_ticks) return never_ticks;
    return now + rules.alerts->repeat -
           Ticks{(now - pair.entered).count % rules.alerts->repeat.count};
  }
  const AwarenessRules::Acquire& acquire = acquire_rule(pair, rules);
  Ticks wait = never_ticks;
  if (pair.meter < acquire.threshold) {
    wait = ticks_to_move(acquire.threshold - pair.meter, pair.gain);
  } else if (!is_clue) {
    wait = acquire.delay - pair.streak + Ticks{1};
  }
  if (!pair.is_tracked())
    wait = std::min(wait, ticks_to_move(rules.suspicious - pair.meter, pair.gain));
  return now + wait;
}

Ticks deadline_while_unseen(const Pair& pair, const AwarenessRules& rules, Ticks now) {
  const auto falls_to = [&](MeterUnits level) {
    return last_tick_before_decay(pair, rules, now) +
           ticks_to_move(pair.meter - level, rules.decay);
  };
  if (pair.state == State::detected) {
    return pair.meter > rules.release_threshold
               ? falls_to(rules.release_threshold)
               : now + rules.release_delay - pair.streak + Ticks{1};
  }
  if (!pair.is_tracked()) return falls_to({});
  if (pair.alert) return never_ticks;
  if (!pair.evidence) return now;
  return pair.state == State::lost ? std::max(pair.entered, pair.evidence->tick) + rules.lost_memory
                                   : pair.evidence->tick + rules.suspicious_memory;
}

// Without overflow, though a gain or a decay may be `instant`.
MeterUnits moved_in(Ticks ticks, MeterUnits per_tick, MeterUnits most) {
  if (ticks.count <= 0) return {};
  return std::min(most, std::min(per_tick, most) * std::min(ticks.count, most.count));
}

}  // namespace

Ticks start_waiting(Pair& pair, Millipoints gain, bool is_clue, const AwarenessRules& rules,
                    Ticks now) {
  pair.gain = AwarenessRules::per_tick(gain);
  pair.next_tick = now + Ticks{1};
  const Ticks deadline = pair.seen ? deadline_while_seen(pair, is_clue, rules, now)
                                   : deadline_while_unseen(pair, rules, now);
  return pair.alert ? std::min(deadline, pair.is_tracked() ? pair.alert->expires : now) : deadline;
}

Ticks change_gain(Pair& pair, Millipoints gain, bool is_clue, const AwarenessRules& rules,
                  Ticks now) {
  catch_up(pair, rules, now);
  return start_waiting(pair, gain, is_clue, rules, now - Ticks{1});
}

void catch_up(Pair& pair, const AwarenessRules& rules, Ticks now) {
  if (pair.next_tick >= now) return;
  const Ticks missed = now - pair.next_tick;
  const Ticks last = now - Ticks{1};
  pair.streak = streak_runs(pair, rules) ? pair.streak + missed : Ticks{};
  if (pair.seen) {
    pair.meter += moved_in(missed, pair.gain, rules.full - pair.meter);
    pair.last_fed = last;
    if (pair.is_tracked()) pair.last_offer[static_cast<std::size_t>(Sense::sight)] = last;
  } else {
    const Ticks decaying = last - last_tick_before_decay(pair, rules, pair.next_tick - Ticks{1});
    pair.meter = pair.meter - moved_in(decaying, rules.decay, pair.meter);
  }
  pair.next_tick = now;
}

}  // namespace sightline::inline awareness
