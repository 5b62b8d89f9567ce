// Tests the runs of a suite side by side.
#pragma once

#include <functional>

#include "harness/game/game_queue.hpp"
#include "harness/suite/outcome.hpp"
#include "harness/suite/suite.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline cmd_test {

struct RunResult {
  std::vector<Failure> failures;
  std::optional<InputError> error;
  std::optional<std::string> golden_update;  // What moved, if the golden was written.
  std::optional<GameResult> game;
  bool fails_without_game = false;

  Outcome outcome() const;
};

struct SuiteOptions {
  std::vector<FrameRate> rates;  // None: each scenario's own.
  bool update = false;
  std::size_t threads = 1;          // For each run.
  std::optional<GameOptions> game;  // Judged as well as the scenarios themselves.
  bool checks_requirements = true;
  GameQueue* queue = nullptr;  // For suites that share the game's launches.

  // Called from any thread, with the failures of the scenario itself, and not those of a game.
  std::function<void(const Scenario&, std::vector<Failure>&)> explain;
  // Called from any thread.
  std::function<void(const SuiteRun&, Ticks tick, Ticks last)> on_tick;
  // Called for one run at a time, in the suite's order.
  std::function<void(const SuiteRun&, const RunResult&)> on_result;
  // Called next, likewise. It may empty what was kept to be shown.
  std::function<void(const SuiteRun&, RunResult&)> take_kept;
  GameQueue::Progress on_game_progress;
};

// A run that has been read, and whose jobs wait in the game's queue.
struct PlannedRun {
  std::shared_ptr<const Scenario> scenario;
  std::vector<FrameRate> rates;
  std::vector<QueuedJob> jobs;
};
// In step with the suite's runs. One that is missing is read when its turn comes.
using SuitePlan = std::vector<std::optional<PlannedRun>>;

// Reads ahead only for a queue that plays many jobs at once, since that keeps every scenario.
SuitePlan plan_suite(const Suite& suite, const SuiteOptions& options, LevelCache& levels);

// In the suite's order.
std::vector<RunResult> run_suite(const Suite& suite, SuiteOptions options, LevelCache& levels,
                                 Workers& jobs, SuitePlan plan = {});

// All that a game was checked on.
Coverage game_coverage(const std::vector<RunResult>& results);

// Whether no event of a game was compared, in a whole suite, which no --accept can excuse.
bool proves_nothing(const Suite& suite, const std::vector<RunResult>& results);

}  // namespace sightline::inline cmd_test
