#include "runtime/awareness/primary.hpp"

#include <tuple>

namespace sightline::inline awareness {
namespace {

struct Candidate {
  int priority_rank = INT32_MAX;
  Millimetres distance;
  ActorId target = nobody;
};

}  // namespace

// Detected before the rest, then by sense, then lost before suspicious.
int priority_rank(const Pair& pair, const ObserverTick& tick) {
  constexpr int undetected = 16;
  int sense_rank = 0;
  for (const Sense sense : tick.rules.primary.priority) {
    if (pair.is_current(sense, tick.now, tick.rules.sense_hold)) break;
    ++sense_rank;
  }
  return (pair.state == State::detected ? 0 : undetected) + 2 * sense_rank +
         (pair.state == State::suspicious ? 1 : 0);
}

ActorId choose_primary(std::span<const Pair* const> pairs, ActorId present, Point feet,
                       NameRanks ranks, const ObserverTick& tick) {
  Candidate best;
  Candidate holder;
  for (const Pair* const listed : pairs) {
    const Pair& pair = *listed;
    const int rank = priority_rank(pair, tick);
    if (rank > best.priority_rank) continue;
    const Candidate candidate{rank, distance(feet, pair.last_known_position()), pair.target};
    if (pair.target == present) holder = candidate;
    if (rank < best.priority_rank || std::tie(candidate.distance, ranks[candidate.target]) <
                                         std::tie(best.distance, ranks[best.target])) {
      best = candidate;
    }
  }
  const bool holds = holder.target != nobody && holder.priority_rank == best.priority_rank &&
                     to_micrometres(holder.distance - best.distance) <= tick.rules.primary.margin;
  return holds ? present : best.target;
}

}  // namespace sightline::inline awareness
