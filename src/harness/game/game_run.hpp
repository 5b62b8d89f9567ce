// One scenario that a game is to play: what it is held to, and the jobs that this takes.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "harness/game/game_golden.hpp"
#include "harness/game/game_queue.hpp"
#include "harness/game/promise_judge.hpp"

namespace sightline::inline game {

struct GameRun {
  std::shared_ptr<const Scenario> scenario;
  std::vector<FrameRate> rates;
  GamePromises promises;
  std::optional<GameGolden> golden;  // If it is to be checked or written.
  bool updates_golden = false;

  // These are queue_game's.
  std::set<GameVerdict> verdicts;  // That apply.
  std::vector<QueuedJob> jobs;     // One for each rate.
  std::size_t usual = 0;           // Of those, the one that is played again and recorded.
  QueuedJob again;
  std::vector<std::pair<Nanoseconds, QueuedJob>> delayed;
  QueuedJob at_golden_rate;  // Unless that is among the rates.
};

// Of the default rates, it takes those that the command can play.
void queue_game(GameQueue& queue, GameRun& run);

}  // namespace sightline::inline game
