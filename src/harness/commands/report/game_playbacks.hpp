// A tested game's traces, and its golden, as playbacks.
#pragma once

#include "harness/commands/report/recording/run_survey.hpp"
#include "harness/game/game.hpp"
#include "harness/suite/suite.hpp"

namespace sightline::inline cmd_report {

// The first game is the one to hold the others against, where there is no reference. Its golden
// comes before it, if that was judged.
std::vector<PlaybackPlan> plan_games(const Scenario& scenario, const SuiteRun& run,
                                     const GameResult& result, const GameConventions& conventions);

}  // namespace sightline::inline cmd_report
