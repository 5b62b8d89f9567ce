// Tests the runs of a suite side by side.
#pragma once

#include <functional>

#include "harness/failure.hpp"
#include "harness/suite.hpp"

namespace sightline {

// The worse the later.
enum class Outcome : std::uint8_t { passed, failed, bad_input };

struct RunResult {
  std::vector<Failure> failures;
  std::optional<InputError> error;
  std::optional<std::string> golden_update;  // What moved, if the golden was written.

  Outcome outcome() const {
    if (error) return Outcome::bad_input;
    return failures.empty() ? Outcome::passed : Outcome::failed;
  }
};

struct SuiteOptions {
  std::vector<FrameRate> rates;  // None: each scenario's own.
  bool update = false;
  std::size_t threads = 1;  // For each run.

  // Called from any thread.
  std::function<void(const SuiteRun&, Ticks tick, Ticks last)> on_tick;
  // Called for one run at a time, in the suite's order.
  std::function<void(const SuiteRun&, const RunResult&)> on_result;
};

// In the suite's order.
std::vector<RunResult> run_suite(const Suite& suite, const SuiteOptions& options,
                                 LevelCache& levels, Workers& jobs);

}  // namespace sightline
