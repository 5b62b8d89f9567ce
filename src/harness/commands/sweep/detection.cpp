#include "harness/commands/sweep/detection.hpp"

#include <algorithm>

#include "harness/scenario/play/replay.hpp"

namespace sightline::inline cmd_sweep {

PairIndices pair_indices(const Sweep& sweep, const Scenario& scenario) {
  PairIndices indices;
  for (const auto& [observer, target] : sweep.pairs) {
    const std::pair ids(scenario.find_actor(observer).value(), scenario.find_actor(target).value());
    indices.emplace(ids, indices.size());
  }
  return indices;
}

std::optional<Detection> first_detection(const Sweep& sweep, const Scenario& scenario) {
  const PairIndices indices = pair_indices(sweep, scenario);
  std::map<std::size_t, Ticks> since;  // By pair, of those that are detected.
  Replay replay(scenario);
  while ((sweep.at || since.empty()) && replay.next_tick()) {
    for (const Event& event : replay.simulation().events()) {
      const auto* change = std::get_if<StateChanged>(&event.what);
      const auto index = indices.find({event.observer, event.target});
      if (change == nullptr || index == indices.end()) continue;
      since.erase(index->second);
      if (change->to == State::detected) since.emplace(index->second, event.tick);
    }
  }
  if (since.empty()) return std::nullopt;
  const auto first =
      std::ranges::min_element(since, {}, [](const auto& pair) { return pair.second; });
  return Detection{sweep.pairs[first->first], scenario.tick_rate().time(first->second)};
}

}  // namespace sightline::inline cmd_sweep
