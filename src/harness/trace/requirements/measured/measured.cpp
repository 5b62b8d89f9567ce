#include "harness/trace/requirements/measured/measured.hpp"

#include <algorithm>
#include <array>

#include "harness/trace/requirements/measured/measurement.hpp"

namespace sightline::inline trace {

std::vector<MeasuredRequirement> measure_requirements(const GameTrace& game,
                                                      const PlayedScene& scene,
                                                      std::span<const Requirement> requirements) {
  constexpr std::array measures{measure_detections, measure_losses, measure_calms, measure_alerts};
  std::vector<MeasuredRequirement> results;
  if (requirements.empty()) return results;
  const std::vector<PairHistory> pairs = pair_histories(game, scene);
  for (const Requirement& requirement : requirements) {
    MeasuredRequirement& result = results.emplace_back(MeasuredRequirement{&requirement});
    const Measurement measurement{game, scene, pairs, requirement, result};
    const bool is_of_alerts = requirement.promise == Promise::alerts_stay_within;
    if (!measurement.reports(Report::state) &&
        !(is_of_alerts && measurement.reports(Report::alert))) {
      result.why_not = "the game reports no states";
      continue;
    }
    for (const PairHistory& pair : pairs) {
      // An alert is bound by where it started.
      if (!is_of_alerts && !measurement.binds(pair.observer)) continue;
      measures[static_cast<std::size_t>(requirement.promise)](measurement, pair);
    }
    std::ranges::stable_sort(result.breaches, {}, &MeasuredBreach::time);
  }
  return results;
}

}  // namespace sightline::inline trace
