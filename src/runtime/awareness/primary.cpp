#include "runtime/awareness/primary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "runtime/core/float_filter.hpp"

namespace sightline::inline awareness {
namespace {

constexpr int undetected = 16;

// Detected before the rest, then by sense, then lost before suspicious. Less is better.
int priority_rank(const Pair& pair, const ObserverTick& tick) {
  int sense_rank = 0;
  for (const Sense sense : tick.rules.primary.priority) {
    if (pair.is_current(sense, tick.now, tick.rules.sense_hold)) break;
    ++sense_rank;
  }
  return (pair.state == State::detected ? 0 : undetected) + 2 * sense_rank +
         (pair.state == State::suspicious ? 1 : 0);
}

struct Candidate {
  int priority_rank = INT32_MAX;
  Millimetres distance;
  ActorId target = nobody;
};

// Settles most ticks without a square root in integers: no rival outranks the holder or comes
// within two millimetres of beating it by the margin.
bool surely_holds(const Pair& holder, std::span<const Pair> pairs, Point feet,
                  const ObserverTick& tick) {
  if (!holder.is_tracked()) return false;
  const int rank = priority_rank(holder, tick);
  const State least_rival = rank < undetected ? State::detected : State::suspicious;
  double nearest_rival = std::numeric_limits<double>::infinity();
  for (const Pair& pair : pairs) {
    if (pair.state < least_rival || &pair == &holder) continue;
    const int rival = priority_rank(pair, tick);
    if (rival < rank) return false;
    if (rival > rank) continue;
    nearest_rival =
        std::min(nearest_rival, approx_squared_length(pair.last_known_position() - feet));
  }
  const double own = approx_squared_length(holder.last_known_position() - feet);
  const auto margin = static_cast<double>(tick.rules.primary.margin.count - 2 * thousand);
  return (margin >= 0 && own <= nearest_rival) ||
         std::sqrt(own) - std::sqrt(nearest_rival) < margin;
}

}  // namespace

ActorId choose_primary(std::span<const Pair> pairs, ActorId present, Point feet, NameRanks ranks,
                       const ObserverTick& tick) {
  const Pair* held = find_target(pairs, present);
  if (held != nullptr && surely_holds(*held, pairs, feet, tick)) return present;

  Candidate best;
  Candidate holder;
  for (const Pair& pair : pairs) {
    if (!pair.is_tracked()) continue;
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
