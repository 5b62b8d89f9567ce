#include "harness/commands/measure/relations/poll_drift.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline cmd_measure {
namespace {

// Only a period of several frames can be told from chance, so the finer rate's counts first.
bool drifts(const Blinks& fine, const Blinks& coarse) {
  const double frame = frame_length(coarse.trial().rate);
  if (const auto period = fine.period(); period && *period > 2.5 * frame)
    return !coarse.may_have_period(*period);
  const std::optional<double> period = coarse.period();
  return period && *period > 3.8 * frame && !fine.may_have_period(*period);
}

// The finer rate drifts less, so the scenario expects what the game did there, as early as the two
// differ.
std::optional<RelationFinding> drift_finding(const Blinks& fine, const Blinks& coarse,
                                             Signal signal) {
  const Response* usual = &*fine.trial().response;
  const Trial& trial = coarse.trial();
  const std::vector<SignalDeparture> all =
      find_departures({&usual, 1}, *trial.response, trial.probe, {.signals = {signal}},
                      std::max(0.06, frame_length(trial.rate) + frame_length(fine.trial().rate)));
  if (all.empty()) return std::nullopt;
  const auto looks = [](const Blinks& blinks) {
    const std::optional<double> period = blinks.period();
    const bool is_each_frame = blinks.spread() < 1.5 * frame_length(blinks.trial().rate);
    return fmt::format("{} at {} fps",
                       period ? fmt::format("every {:.3f} s", *period)
                              : (is_each_frame ? "every frame" : "at uneven times"),
                       to_string(blinks.trial().rate));
  };
  return RelationFinding{fmt::format("the guard looks {}, but {}", looks(fine), looks(coarse)),
                         trial.probe,
                         {fine.trial().rate, trial.rate},
                         all.front()};
}

}  // namespace

RelationResult judge_poll_drift(std::vector<Blinks> by_rate, Signal signal) {
  RelationResult result{Relation::poll_drift};
  if (by_rate.size() < 2) {
    result.why_not_tried = by_rate.empty()
                               ? "the guard takes too long to notice and to lose a target"
                               : "there is only one steady rate";
  }
  std::ranges::sort(by_rate, {}, [](const Blinks& one) { return one.trial().rate.fps; });
  for (std::size_t coarse = 0; coarse < by_rate.size(); ++coarse) {
    for (std::size_t fine = by_rate.size() - 1; fine > coarse && !result.finding; --fine) {
      if (drifts(by_rate[fine], by_rate[coarse]))
        result.finding = drift_finding(by_rate[fine], by_rate[coarse], signal);
    }
  }
  return result;
}

}  // namespace sightline::inline cmd_measure
