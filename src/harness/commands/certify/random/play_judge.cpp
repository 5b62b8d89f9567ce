#include "harness/commands/certify/random/play_judge.hpp"

#include "harness/commands/certify/random/certainty.hpp"
#include "harness/reference/reference.hpp"

namespace sightline::inline cmd_certify {

Comparison judge_play(const Scenario& scenario, GameTrace game, Nanoseconds tolerance) {
  Trace reference = without_measurements(Reference(scenario).play());
  game.trace = without_measurements(std::move(game.trace));
  sort_noises(reference);
  sort_noises(game.trace);
  const Trace wanted = as_reported_by(game, reference, scenario);
  Comparison plain = compare_traces(
      wanted, game.trace, scenario, [&](const TraceEvent& /*event*/) { return tolerance; },
      Particulars::compared);
  if (plain.departures.empty() && plain.coverage.excused == 0) return plain;

  return Certainty(scenario, reference, tolerance).compare(wanted, game.trace);
}

}  // namespace sightline::inline cmd_certify
