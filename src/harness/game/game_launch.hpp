// Starts a game once, and reads the traces that it leaves.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>

#include "harness/game/game.hpp"

namespace sightline::inline game {

using GameOutcome = std::variant<GameTrace, GameFault>;

// A job whose file has been written.
struct WrittenJob {
  const Scenario* scenario;
  FrameRate rate;
  std::filesystem::path job;
  std::filesystem::path trace;
  Nanoseconds last_frame;
};

// One outcome for each job, in order, up to and including the one on which the game stopped, so at
// least one. `on_progress` hears each time that the game has reached one more job.
std::vector<GameOutcome> launch_game(const GameOptions& game, std::span<const WrittenJob> jobs,
                                     const std::function<void()>& on_progress);

}  // namespace sightline::inline game
