#include "awareness/mind.hpp"

#include <algorithm>

namespace sightline {
namespace {

template <class Record>
void add_missing_pairs(Mind& mind, std::span<const Record> records) {
  auto position = mind.pairs.begin();
  for (const Record& record : records) {
    while (position != mind.pairs.end() && position->target < record.target) ++position;
    if (position != mind.pairs.end() && position->target == record.target) continue;
    position = mind.pairs.insert(position, mind.recall(record.target));
  }
}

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
  add_missing_pairs(mind, sensations);
  add_missing_pairs(mind, arrivals);
  if (step_each(mind.pairs, sensations, arrivals, tick)) drop_blank_pairs(mind);
}

}  // namespace sightline
