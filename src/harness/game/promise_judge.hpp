// The verdict `promises`: a game's own trace against the expectations and the requirements.
#pragma once

#include <vector>

#include "harness/game/game.hpp"
#include "harness/game/rate_failures.hpp"
#include "harness/trace/requirements/requirements.hpp"

namespace sightline::inline game {

struct GamePromises {
  std::vector<Requirement> of_project;
  std::vector<Requirement> of_policy;  // To which the model's own run is held as well.
};

struct PromisedPlay {
  const GameTrace& game;
  // What the model does. A promise that it breaks too is the scenario's fault, or a tie.
  const Trace* model = nullptr;
  // Only for a hitch that nobody asked for, whose long frames keep the scene from the game: a play
  // at a steady rate. To be behind that one breaks no promise.
  const GameTrace* steady = nullptr;
};

void judge_promises(const Scenario& scenario, const GamePromises& promises,
                    const PromisedPlay& play, RateVerdict& verdict, GameResult& result,
                    RateFailures& failures);

}  // namespace sightline::inline game
