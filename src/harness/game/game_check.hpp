// Judges a game on one scenario, or says why it cannot be.
#pragma once

#include <optional>
#include <vector>

#include "harness/game/game_run.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline game {

// The name by which a project's `findings` accept a game that differs from itself.
inline constexpr std::string_view not_repeatable_finding = "not_repeatable";

// Nothing if the game can be judged on this scenario.
std::optional<GameResult> not_checked(const GameTrace& game, const Scenario& scenario);

// Adds to `failures`, each with its verdict. Throws an InputError if the tolerance spans the run.
GameResult check_game(GameQueue& queue, const GameRun& run, std::vector<Failure>& failures);

}  // namespace sightline::inline game
