#include "harness/commands/test/suite_runner.hpp"

#include <atomic>
#include <mutex>

#include "harness/game/game_check.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/suite/golden.hpp"
#include "harness/suite/rate_check.hpp"
#include "harness/suite/requirement_check.hpp"

namespace sightline::inline cmd_test {
namespace {

// A game that hangs on every scenario must not cost a timeout for each.
constexpr int most_broken_runs = 5;

RunResult test_run(const SuiteRun& run, const SuiteOptions& options, LevelCache& levels,
                   std::atomic<int>& broken_runs, OutputSet& updates) {
  ThreadPool workers(options.threads);
  const Scenario scenario = run.source->read(run.case_index, levels, workers);
  if (!scenario.golden && scenario.expectations.empty()) {
    throw InputError(run.source->place_of("golden", run.case_index),
                     "golden: with none, and nothing under 'expect', the scenario could not fail");
  }
  RateCheckOptions check_options{
      .rates = options.rates.empty() ? scenario.loop.rates : options.rates, .workers = &workers};
  if (!run.rates.empty()) check_options.rates = run.rates;
  if (options.on_tick) {
    check_options.on_tick = [&](Ticks tick) { options.on_tick(run, tick, scenario.last_tick()); };
  }
  RateCheck check = check_rates(scenario, check_options);
  if (options.checks_requirements) {
    check_requirements(scenario, run.source->root(run.case_index), check.failures);
  }

  if (options.explain) options.explain(scenario, check.failures);
  RunResult result{std::move(check.failures)};
  if (run.golden && !options.update) {
    if (auto failure = check_golden(*run.golden, check.golden_text, scenario.space))
      result.failures.push_back(*failure);
  } else if (run.golden && result.failures.empty()) {
    result.golden_update = update_golden(*run.golden, check.golden_text, updates);
  }
  if (!options.game) return result;

  result.fails_without_game = !result.failures.empty();
  if (broken_runs >= most_broken_runs) {
    result.game = {.why_not_checked = "the game broke too often before"};
    return result;
  }
  const JobWriter job(scenario, levels);
  result.game = check_game(*options.game, scenario, job, check_options.rates, result.failures);
  if (result.game->fault) ++broken_runs;
  return result;
}

}  // namespace

Outcome RunResult::outcome() const {
  if (game && game->fault) return Outcome::broke;
  if (error) return Outcome::bad_input;
  if (!failures.empty()) return Outcome::failed;
  if (game && !game->why_not_checked.empty()) return Outcome::not_checked;
  return game && game->coverage.total() == 0 ? Outcome::quiet : Outcome::passed;
}

std::vector<RunResult> run_suite(const Suite& suite, const SuiteOptions& options,
                                 LevelCache& levels, Workers& jobs) {
  std::vector<RunResult> results(suite.runs.size());
  std::vector<bool> done(suite.runs.size());
  std::size_t told = 0;
  std::mutex telling;
  std::atomic<int> broken_runs = 0;
  OutputSet updates(Goldens::updated);
  jobs.run(suite.runs.size(), [&](std::size_t index) {
    const SuiteRun& run = suite.runs[index];
    try {
      results[index] = run.error ? RunResult{.error = run.error}
                                 : test_run(run, options, levels, broken_runs, updates);
    } catch (const InputError& error) {
      results[index].error = error;
    }
    const std::lock_guard lock(telling);
    done[index] = true;
    for (; told < done.size() && done[told]; ++told) {
      if (options.on_result) options.on_result(suite.runs[told], results[told]);
    }
  });
  updates.commit();  // Only now is every input known.
  return results;
}

Coverage game_coverage(const std::vector<RunResult>& results) {
  Coverage coverage;
  for (const RunResult& result : results) {
    if (result.game) coverage.add(result.game->coverage);
  }
  return coverage;
}

bool proves_nothing(const Suite& suite, const std::vector<RunResult>& results) {
  return !suite.is_part && game_coverage(results).total() == 0;
}

}  // namespace sightline::inline cmd_test
