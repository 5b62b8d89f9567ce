#include "behavior/choice.hpp"

#include <algorithm>

namespace sightline {

bool is_attack(const Deed& deed) {
  return deed.strike || deed.recovery.count > 0;
}

Hindrance hindrance_of_readiness(const Deed& deed, const Turn& turn) {
  const DeedRecord* record = record_of(turn.agent, deed);
  if (record != nullptr && record->ended &&
      turn.now() - *record->ended < turn.ticks(deed.cooldown)) {
    return Hindrance::cooldown;
  }
  if (is_attack(deed) && turn.now() < turn.agent.recovered_on) return Hindrance::recovery;
  return turn.context.stamina < deed.stamina ? Hindrance::stamina : Hindrance::none;
}

Billionths scored_by_game(const Deed& deed, const Turn& turn) {
  Billionths factor = full_share;
  for (const NameRef& scorer : deed.scorers) {
    const Billionths given = turn.extensions.scorers[scorer.index](turn.context, deed.name);
    factor = product(factor, std::clamp(given, Billionths{}, highest_score));
  }
  return factor;
}

Contender scored(const Deed& deed, Factors factors) {
  factors.score = factors.weight;
  for (const Billionths factor : {factors.distance, factors.angle, factors.health, factors.novelty,
                                  factors.chain, factors.runtime, factors.jitter}) {
    factors.score = product(factors.score, factor);
  }
  return {deed.name, factors.score.count > 0 ? Hindrance::none : Hindrance::zero_score, factors};
}

bool poll_is_due(Nanoseconds interval, Turn& turn) {
  if (turn.now() < turn.agent.next_poll) return false;
  turn.agent.next_poll = turn.moment().after(interval);
  return true;
}

}  // namespace sightline
