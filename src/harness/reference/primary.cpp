#include <algorithm>
#include <tuple>

#include "harness/reference/reference.hpp"

namespace sightline::inline reference {

bool Reference::is_current(const Pair& pair, Sense sense) {
  if (sense == Sense::alert) return pair.alert.has_value();
  const std::optional<Ticks>& offered = pair.last_offer[static_cast<std::size_t>(sense)];
  return offered && now - *offered <= ticks(pair.archetype->primary.hold);
}

std::array<std::int64_t, 3> Reference::rank_of(const Pair& pair) {
  const std::vector<Sense>& priority = pair.archetype->primary.priority;
  const auto best = std::find_if(priority.begin(), priority.end(),
                                 [&](Sense sense) { return is_current(pair, sense); });
  return {pair.state == State::detected ? 0 : 1, best - priority.begin(),
          pair.state == State::suspicious ? 1 : 0};
}

Micrometres Reference::primary_margin(const Observer& observer) {
  return scenario().archetype_of(observer.id).primary.margin;
}

ActorId Reference::choose_primary(Observer& observer) {
  struct Candidate {
    std::array<std::int64_t, 3> rank;
    Millimetres distance;
    ActorId target;
  };
  std::optional<Candidate> best;
  std::optional<Candidate> held;
  for (const Pair& pair : observer.pairs) {
    if (pair.state < State::suspicious) continue;
    const Point known = last_known(pair).value_or(Evidence{}).at;
    const Candidate one{rank_of(pair), measure(Use::primary, feet(observer.id), known),
                        pair.target};
    if (one.target == observer.primary) held = one;
    if (!best || std::tie(one.rank, one.distance) < std::tie(best->rank, best->distance))
      best = one;
  }
  if (!best) return nobody;
  const bool stays =
      held && held->rank == best->rank &&
      (held->target == best->target ||
       is_within(Use::primary, held->distance - best->distance, primary_margin(observer)));
  return stays ? observer.primary : best->target;
}

}  // namespace sightline::inline reference
