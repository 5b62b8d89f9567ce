// Runs a scenario's reference and each frame rate, and judges them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/scenario/play/judge.hpp"
#include "harness/scenario/play/replay.hpp"
#include "harness/trace/failure.hpp"
#include "harness/trace/trace.hpp"

namespace sightline::inline suite {

struct RateCheckOptions {
  std::vector<FrameRate> rates;
  std::function<GameClock()> make_clock;  // For each rate; absent for the true one.
  Workers* workers = nullptr;
  std::function<void(Ticks)> on_tick;
};

struct RateCheck {
  std::vector<Failure> failures;
  std::string golden_text;  // The reference trace at the golden's detail; empty without a golden.
};

RateCheck check_rates(const Scenario& scenario, const RateCheckOptions& options);

// What `tolerance: auto` lets a change of this observer drift.
Nanoseconds auto_tolerance(const Scenario& scenario, const std::string& observer,
                           Nanoseconds longest_frame);

}  // namespace sightline::inline suite
