#include "harness/suite_runner.hpp"

#include <mutex>

#include "harness/golden.hpp"
#include "harness/rate_check.hpp"
#include "harness/thread_pool.hpp"

namespace sightline {
namespace {

RunResult test_run(const SuiteRun& run, const SuiteOptions& options, LevelCache& levels) {
  ThreadPool workers(options.threads);
  const Scenario scenario = run.source->read(run.case_index, levels, workers);
  if (!scenario.golden && scenario.expectations.empty()) {
    throw InputError(run.source->place_of("golden", run.case_index),
                     "golden: with none, and nothing under 'expect', the scenario could not fail");
  }
  RateCheckOptions check_options{
      .rates = options.rates.empty() ? scenario.loop.rates : options.rates, .workers = &workers};
  if (options.on_tick) {
    check_options.on_tick = [&](Ticks tick) { options.on_tick(run, tick, scenario.last_tick()); };
  }
  RateCheck check = check_rates(scenario, check_options);

  RunResult result{std::move(check.failures)};
  if (!run.golden) return result;
  if (!options.update) {
    if (auto failure = check_golden(*run.golden, check.golden_text))
      result.failures.push_back(*failure);
  } else if (result.failures.empty()) {
    result.golden_update = update_golden(*run.golden, check.golden_text);
  }
  return result;
}

}  // namespace

std::vector<RunResult> run_suite(const Suite& suite, const SuiteOptions& options,
                                 LevelCache& levels, Workers& jobs) {
  std::vector<RunResult> results(suite.runs.size());
  std::vector<bool> done(suite.runs.size());
  std::size_t told = 0;
  std::mutex telling;
  jobs.run(suite.runs.size(), [&](std::size_t index) {
    const SuiteRun& run = suite.runs[index];
    try {
      results[index] = run.error ? RunResult{.error = run.error} : test_run(run, options, levels);
    } catch (const InputError& error) {
      results[index].error = error;
    }
    const std::lock_guard lock(telling);
    done[index] = true;
    for (; told < done.size() && done[told]; ++told) {
      if (options.on_result) options.on_result(suite.runs[told], results[told]);
    }
  });
  return results;
}

}  // namespace sightline
