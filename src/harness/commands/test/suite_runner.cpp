#include "harness/commands/test/suite_runner.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "harness/game/game_check.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/suite/golden.hpp"
#include "harness/suite/kept_bake.hpp"
#include "harness/suite/rate_check.hpp"
#include "harness/suite/requirement_check.hpp"
#include "harness/suite/route_check.hpp"

namespace sightline::inline cmd_test {
namespace {

// A game that hangs on every scenario must not cost a timeout for each.
constexpr int most_broken_runs = 5;

void plan_golden(const Suite& suite, const SuiteRun& run, const SuiteOptions& options,
                 GameRun& plan) {
  const GameOptions& game = *options.game;
  if (!run.game_golden || !game.verdicts.contains(GameVerdict::golden)) return;
  plan.updates_golden = options.updates_game;
  plan.golden.emplace(*run.game_golden, game.conventions,
                      options.updates_game ? ReadAs::old_output : ReadAs::input);
  // Once a team records its game, a scenario that has nothing else must not be left out unnoticed.
  const bool is_due = game.verdicts_are_named ||
                      (suite.has_game_goldens && !plan.scenario->has_policy && !game.may_be_random);
  if (!plan.golden->exists() && !options.updates_game && !is_due) plan.golden.reset();
}

void plan_promises(const SuiteRun& run, const SuiteOptions& options, GameRun& plan) {
  if (!options.checks_requirements) return;
  GamePromises& promises = plan.promises;
  promises.of_policy = policy_requirements(*plan.scenario, run.source->root(run.case_index));
  std::error_code absent;
  if (promises.of_policy.empty() || !options.requirements_file ||
      !std::filesystem::equivalent(path_from_utf8(promises.of_policy.front().place.file),
                                   *options.requirements_file, absent)) {
    promises.of_project = options.requirements;
  }
}

GameRun plan_run(const Suite& suite, const SuiteRun& run, const SuiteOptions& options,
                 LevelCache& levels) {
  ThreadPool workers(options.threads);
  GameRun plan{std::make_shared<Scenario>(
      options.game ? run.source->read_any(run.case_index, levels, workers)
                   : run.source->read(run.case_index, levels, workers))};
  const Scenario& scenario = *plan.scenario;
  if (scenario.has_policy && !scenario.golden && scenario.expectations.empty() &&
      scenario.routes.empty()) {
    throw InputError(run.source->place_of("golden", run.case_index),
                     "golden: with none, and nothing under 'expect', the scenario could not fail");
  }
  plan.rates = options.rates.empty() ? scenario.loop.rates : options.rates;
  if (!run.rates.empty()) plan.rates = run.rates;
  if (!options.game) return plan;
  plan_golden(suite, run, options, plan);
  plan_promises(run, options, plan);
  queue_game(*options.queue, plan);
  return plan;
}

RunResult test_model(const SuiteRun& run, const GameRun& plan, const SuiteOptions& options,
                     OutputSet& updates) {
  ThreadPool workers(options.threads);
  const Scenario& scenario = *plan.scenario;
  RateCheckOptions check_options{.rates = plan.rates, .workers = &workers};
  if (options.on_tick) {
    check_options.on_tick = [&](Ticks tick) { options.on_tick(run, tick, scenario.last_tick()); };
  }
  RateCheck check = check_rates(scenario, check_options);
  if (options.checks_requirements) {
    check_requirements(scenario, run.source->root(run.case_index), check.failures);
  }

  if (options.explain) options.explain(scenario, check.failures);
  RunResult result{std::move(check.failures)};
  for (Failure& failure : check_routes(scenario)) result.failures.push_back(std::move(failure));
  if (run.golden && !options.update) {
    if (auto failure = check_golden(*run.golden, check.golden_text, scenario.space)) {
      if (options.updates_game)
        failure->details.emplace_back("this is the model's golden: update it without --game");
      result.failures.push_back(*failure);
    }
  } else if (run.golden && result.failures.empty()) {
    result.golden_update = update_golden(*run.golden, check.golden_text, updates);
  }
  return result;
}

void test_kept_bake(const SuiteRun& run, const Scenario& scenario, const SuiteOptions& options,
                    LevelCache& levels, OutputSet& updates, RunResult& result) {
  if (!run.golden && !run.game_golden) return;
  if (!options.update && !options.updates_game) {
    if (auto failure = check_kept_bake(scenario, levels)) result.failures.push_back(*failure);
  } else if (result.failures.empty()) {
    result.bake_update = update_kept_bake(scenario, levels, updates);
  }
}

// A game that was silent throughout has shown nothing that is worth keeping.
void write_game_goldens(const Suite& suite, std::vector<RunResult>& results, OutputSet& updates) {
  const bool is_silent = game_coverage(results).total() == 0;
  for (std::size_t index = 0; index < results.size(); ++index) {
    std::optional<GameResult>& game = results[index].game;
    if (!game || !game->new_golden) continue;
    if (is_silent) game->new_golden.reset();
    if (!is_silent) updates.write(*suite.runs[index].game_golden, *game->new_golden);
  }
}

RunResult test_run(const SuiteRun& run, const GameRun& plan, const SuiteOptions& options,
                   std::atomic<int>& broken_runs, LevelCache& levels, OutputSet& updates) {
  RunResult result =
      plan.scenario->has_policy ? test_model(run, plan, options, updates) : RunResult{};
  test_kept_bake(run, *plan.scenario, options, levels, updates, result);
  if (!options.game) return result;

  result.fails_without_game = !result.failures.empty();
  if (broken_runs >= most_broken_runs && !options.queue->command().takes_many_jobs()) {
    result.game = {.why_not_checked = "the game broke too often before"};
    return result;
  }
  result.game = check_game(*options.queue, plan, result.failures);
  if (result.game->fault) ++broken_runs;
  return result;
}

}  // namespace

Outcome RunResult::outcome() const {
  if (game && game->fault) return Outcome::broke;
  if (error) return Outcome::bad_input;
  if (!failures.empty()) return Outcome::failed;
  if (game && !game->why_not_checked.empty()) return Outcome::not_checked;
  const auto has_passed = [](const auto& verdict) { return verdict.second == Outcome::passed; };
  return game && std::ranges::none_of(game->verdicts, has_passed) ? Outcome::quiet
                                                                  : Outcome::passed;
}

SuitePlan plan_suite(const Suite& suite, const SuiteOptions& options, LevelCache& levels) {
  SuitePlan plan(suite.runs.size());
  if (!options.game || !options.queue->command().takes_many_jobs()) return plan;
  // In order, since a game that leaks state from job to job must fail alike on every run.
  for (std::size_t index = 0; index < plan.size(); ++index) {
    try {
      if (!suite.runs[index].error)
        plan[index] = plan_run(suite, suite.runs[index], options, levels);
    } catch (const InputError&) {
      continue;  // Its run tells of it.
    }
  }
  return plan;
}

std::vector<RunResult> run_suite(const Suite& suite, SuiteOptions options, LevelCache& levels,
                                 Workers& jobs, SuitePlan plan) {
  std::optional<GameQueue> queue;
  if (options.game && options.queue == nullptr)
    options.queue = &queue.emplace(*options.game, levels, options.on_game_progress);
  if (plan.empty()) plan = plan_suite(suite, options, levels);
  std::vector<RunResult> results(suite.runs.size());
  std::vector<bool> done(suite.runs.size());
  std::size_t told = 0;
  std::mutex telling;
  std::atomic<int> broken_runs = 0;
  OutputSet updates(Goldens::updated);
  const auto tell_those_done = [&] {
    for (; told < done.size() && done[told]; ++told) {
      if (options.on_result) options.on_result(suite.runs[told], results[told]);
      if (options.take_kept) options.take_kept(suite.runs[told], results[told]);
    }
  };
  jobs.run(suite.runs.size(), [&](std::size_t index) {
    const SuiteRun& run = suite.runs[index];
    try {
      if (run.error) throw InputError(*run.error);
      const std::optional<GameRun> planned = std::exchange(plan[index], std::nullopt);
      results[index] = test_run(run, planned ? *planned : plan_run(suite, run, options, levels),
                                options, broken_runs, levels, updates);
    } catch (const InputError& error) {
      results[index].error = error;
    }
    const std::lock_guard lock(telling);
    done[index] = true;
    if (!options.updates_game) tell_those_done();
  });
  write_game_goldens(suite, results, updates);
  updates.commit();  // Only now is every input known.
  tell_those_done();
  return results;
}

Coverage game_coverage(const std::vector<RunResult>& results) {
  Coverage coverage;
  for (const RunResult& result : results) {
    if (result.game) coverage.add(result.game->coverage);
  }
  return coverage;
}

std::map<std::string, std::int64_t> requirement_occasions(const std::vector<RunResult>& results) {
  std::map<std::string, std::int64_t> all;
  for (const RunResult& result : results) {
    if (!result.game) continue;
    for (const auto& [name, count] : result.game->occasions) all[name] += count;
  }
  return all;
}

bool proves_nothing(const Suite& suite, const std::vector<RunResult>& results) {
  return !suite.is_part && game_coverage(results).total() == 0;
}

}  // namespace sightline::inline cmd_test
