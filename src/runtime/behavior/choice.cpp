#include "runtime/behavior/choice.hpp"

#include <algorithm>

namespace sightline::inline behavior {

bool is_attack(const ActionBase& deed) {
  return deed.strike || deed.recovery.count > 0;
}

RejectReason reject_reason_of_readiness(const ActionBase& deed, const Turn& turn) {
  const ActionRecord* record = record_of(turn.agent, deed);
  if (record != nullptr && record->ended &&
      turn.now() - *record->ended < turn.ticks(deed.cooldown)) {
    return RejectReason::cooldown;
  }
  if (is_attack(deed) && turn.now() < turn.agent.recovered_on) return RejectReason::recovery;
  return turn.context.stamina < deed.stamina ? RejectReason::stamina : RejectReason::none;
}

Billionths scored_by_game(const ActionBase& deed, const Turn& turn) {
  Billionths factor = full_share;
  for (const NameRef& scorer : deed.scorers) {
    const Billionths given = turn.extensions.scorers[scorer.index](turn.context, deed.name);
    factor = product(factor, std::clamp(given, Billionths{}, highest_score));
  }
  return factor;
}

Candidate scored(const ActionBase& deed, Factors factors) {
  factors.score = factors.weight;
  for (const Billionths factor : {factors.distance, factors.angle, factors.health, factors.novelty,
                                  factors.chain, factors.runtime, factors.jitter}) {
    factors.score = product(factors.score, factor);
  }
  return {deed.name, factors.score.count > 0 ? RejectReason::none : RejectReason::zero_score,
          factors};
}

bool poll_is_due(Nanoseconds interval, Turn& turn) {
  if (turn.now() < turn.agent.next_poll) return false;
  turn.agent.next_poll = turn.moment().after(interval);
  return true;
}

}  // namespace sightline::inline behavior
