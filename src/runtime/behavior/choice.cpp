#include "runtime/behavior/choice.hpp"

#include <algorithm>

namespace sightline::inline behavior {

bool is_attack(const ActionBase& action) {
  return action.strike || action.recovery.count > 0;
}

RejectReason reject_reason_of_readiness(const ActionBase& action, const Turn& turn) {
  const ActionRecord* record = record_of(turn.agent, action);
  if (record != nullptr && record->ended &&
      turn.now() - *record->ended < turn.ticks(action.cooldown)) {
    return RejectReason::cooldown;
  }
  if (is_attack(action) && turn.now() < turn.agent.recovered_on) return RejectReason::recovery;
  return turn.context.stamina < action.stamina ? RejectReason::stamina : RejectReason::none;
}

Billionths scored_by_game(const ActionBase& action, const Turn& turn) {
  Billionths factor = full_share;
  for (const NameRef& scorer : action.scorers) {
    const Billionths given = turn.extensions.scorers[scorer.index](turn.context, action.name);
    factor = product(factor, std::clamp(given, Billionths{}, highest_score));
  }
  return factor;
}

Candidate scored(const ActionBase& action, Factors factors) {
  factors.score = factors.weight;
  for (const Billionths factor : {factors.distance, factors.angle, factors.health, factors.novelty,
                                  factors.chain, factors.runtime, factors.jitter}) {
    factors.score = product(factors.score, factor);
  }
  return {action.name, factors.score.count > 0 ? RejectReason::none : RejectReason::zero_score,
          factors};
}

bool poll_is_due(Nanoseconds interval, Turn& turn) {
  if (turn.now() < turn.agent.next_poll) return false;
  turn.agent.next_poll = turn.moment().after(interval);
  return true;
}

}  // namespace sightline::inline behavior
