#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/scenario/frame_rate.hpp"
#include "runtime/core/actor_id.hpp"
#include "runtime/core/error.hpp"
#include "runtime/core/units.hpp"

namespace sightline::inline trace {

// The pair and the tick that a failed expectation is about.
struct FailedMoment {
  ActorId observer;
  ActorId target;  // `nobody` if the expectation names none.
  Ticks tick;
};

// What the summary of a change says of one thing that happened.
struct Headline {
  Nanoseconds time;
  std::string text;            // "g4 detects thief at 30.250 s".
  std::string kind;            // Without names or times. Runs with equal kinds are told together.
  bool is_difference = false;  // Between two traces, and not a check that failed.
};

// One check that a run failed.
struct Failure {
  Place place;  // The expectation, or the golden; else the scenario.
  std::string summary;
  std::vector<std::string> details;
  std::vector<FrameRate> rates;  // Those at which it fails so; none for the reference run.
  std::optional<FailedMoment> moment;
  std::vector<std::string> explanation;  // Of that moment.
  std::string_view verdict;              // Of a game that it belongs to, if any.
  std::vector<Headline> headlines;       // Without any, the `summary` stands for them.
};

// "30,60".
std::string rate_list(const std::vector<FrameRate>& rates);

// The rates, the summary and the verdict; the lines that go under them; and both, with the place,
// as printed.
std::string failure_heading(const Failure& failure);
std::vector<std::string> failure_lines(const Failure& failure);
std::string failure_text(const Failure& failure);

}  // namespace sightline::inline trace
