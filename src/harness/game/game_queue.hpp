// Gathers jobs, so that a game which is slow to start plays many in one launch.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "harness/game/game_command.hpp"
#include "harness/game/game_launch.hpp"
#include "harness/level/level_cache.hpp"

namespace sightline::inline game {

struct GameJob {
  std::shared_ptr<const Scenario> scenario;
  FrameRate rate;
  std::optional<GameOutcome> outcome;  // Until it is taken.
};
using QueuedJob = std::shared_ptr<GameJob>;

// Add all the jobs that can be known before taking the first. Threads may share one.
class GameQueue {
 public:
  // Called from any thread.
  using Progress = std::function<void(std::size_t played, std::size_t added)>;

  GameQueue(GameOptions game, LevelCache& levels, Progress progress = {});

  const GameOptions& options() const { return game_; }
  const GameCommand& command() const { return command_; }
  int launches() const { return launches_; }

  // A job that is dropped before its turn is not played. Throws an InputError for a rate that the
  // command cannot play.
  QueuedJob add(std::shared_ptr<const Scenario> scenario, FrameRate rate);

  // Once for each job. If the job is still to play, a command with {jobs} plays all that wait, and
  // any other plays just this one, on the caller's thread.
  GameOutcome take(const QueuedJob& job);

 private:
  void play_waiting();
  void play(std::span<const QueuedJob> jobs);
  void play_written(std::span<const QueuedJob> jobs, std::span<const WrittenJob> files);

  GameOptions game_;
  GameCommand command_;
  LevelCache& levels_;
  Progress progress_;
  std::mutex mutex_;
  std::vector<std::weak_ptr<GameJob>> waiting_;
  std::atomic<std::size_t> added_ = 0;
  std::atomic<std::size_t> played_ = 0;
  std::atomic<int> launches_ = 0;
};

}  // namespace sightline::inline game
