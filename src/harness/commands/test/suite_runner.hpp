// Tests the runs of a suite side by side.
#pragma once

#include <functional>
#include <map>

#include "harness/game/game_run.hpp"
#include "harness/suite/outcome.hpp"
#include "harness/suite/suite.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline cmd_test {

struct RunResult {
  std::vector<Failure> failures;
  std::optional<InputError> error;
  std::optional<std::string> golden_update;  // What moved, if the model's golden was written.
  std::optional<GameResult> game;
  bool fails_without_game = false;
  std::optional<std::string> bake_update;  // What became of the golden's navmesh.

  Outcome outcome() const;
};

struct SuiteOptions {
  std::vector<FrameRate> rates;     // None: each scenario's own.
  bool update = false;              // The model's goldens.
  bool updates_game = false;        // The game's.
  std::size_t threads = 1;          // For each run.
  std::optional<GameOptions> game;  // Judged as well as the scenarios themselves.
  bool checks_requirements = true;
  std::optional<std::filesystem::path> requirements_file;  // The project's,
  std::vector<Requirement> requirements;                   // to which a game is held.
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

// The runs that have been read, and whose jobs wait in the game's queue. In step with the suite's;
// one that is missing is read when its turn comes.
using SuitePlan = std::vector<std::optional<GameRun>>;

// Reads ahead only for a queue that plays many jobs at once, since that keeps every scenario.
SuitePlan plan_suite(const Suite& suite, const SuiteOptions& options, LevelCache& levels);

// In the suite's order.
std::vector<RunResult> run_suite(const Suite& suite, SuiteOptions options, LevelCache& levels,
                                 Workers& jobs, SuitePlan plan = {});

// All that a game was checked on.
Coverage game_coverage(const std::vector<RunResult>& results);
// How often each requirement was measured on it, by name.
std::map<std::string, std::int64_t> requirement_occasions(const std::vector<RunResult>& results);

// Whether no event of a game was compared, in a whole suite, which no --accept can excuse.
bool proves_nothing(const Suite& suite, const std::vector<RunResult>& results);

}  // namespace sightline::inline cmd_test
