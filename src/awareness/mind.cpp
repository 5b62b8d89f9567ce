#include "awareness/mind.hpp"

#include <algorithm>

namespace sightline {
namespace {

void drop_blank_pairs(Mind& mind) {
  for (const Pair& pair : mind.pairs) {
    if (!pair.is_blank() || pair.state != State::forgotten) continue;
    const auto mark = std::lower_bound(mind.forgotten.begin(), mind.forgotten.end(), pair.target);
    if (mark == mind.forgotten.end() || *mark != pair.target) {
      mind.forgotten.insert(mark, pair.target);
    }
  }
  std::erase_if(mind.pairs, [](const Pair& pair) { return pair.is_blank(); });
}

}  // namespace

Pair Mind::recall(ActorId target) const {
  if (const Pair* pair = find_target(pairs, target)) return *pair;
  const bool marked = std::binary_search(forgotten.begin(), forgotten.end(), target);
  return {.target = target, .state = marked ? State::forgotten : State::unknown};
}

void step_pairs(Mind& mind, std::span<const Sensation> sensations, std::span<const Alert> arrivals,
                const ObserverTick& tick) {
  PairWalk walk{sensations, arrivals};
  while (const std::optional<ActorId> stranger = step_known_pairs(mind.pairs, walk, tick)) {
    mind.pairs.insert(position_of(mind.pairs, *stranger), mind.recall(*stranger));
  }
  if (walk.any_blank) drop_blank_pairs(mind);
}

}  // namespace sightline
