#include "harness/game/game_check.hpp"

#include "harness/game/run_judge.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline game {

std::optional<GameResult> not_checked(const GameTrace& game, const Scenario& scenario) {
  GameResult result;
  for (const Feature feature : game.unsupported) {
    if (uses(scenario, feature)) result.lacking.push_back(feature);
  }
  if (result.lacking.empty() && !game.reports.empty()) return std::nullopt;
  result.why_not_checked = result.lacking.empty()
                               ? "the game reports nothing"
                               : "the game does not support " + join_words(result.lacking);
  return result;
}

GameResult check_game(GameQueue& queue, const GameRun& run, std::vector<Failure>& failures) {
  if (uses(*run.scenario, Feature::behavior))
    return {.why_not_checked = "a job cannot carry behaviour", .lacking = {Feature::behavior}};
  if (run.verdicts.empty()) {
    return {.why_not_checked = "there is nothing for the verdict " +
                               join_words(queue.options().verdicts, " or ") + " to judge"};
  }
  if (run.jobs.empty()) return {.why_not_checked = "the scenario lists no frame rate"};
  return RunJudge(queue, run, failures).judge();
}

}  // namespace sightline::inline game
