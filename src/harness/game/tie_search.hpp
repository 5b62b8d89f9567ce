// Looks for a way to decide a scenario's exact ties under which a game's trace is right.
#pragma once

#include <functional>

#include "harness/game/game_comparison.hpp"
#include "harness/game/tie_breaker.hpp"

namespace sightline::inline game {

class TieSearch {
 public:
  using Compare = std::function<Comparison(const Trace& wanted)>;

  // With a frame rate, poses are read at the frame that runs each tick.
  TieSearch(const Scenario& scenario, std::optional<FrameRate> poses_per_frame,
            Nanoseconds tolerance);

  // Goes on from the decisions that the last call left. Departures that are left are real.
  void fit(const Compare& compare);

  // The model's trace under those decisions.
  const Trace& trace() const { return trace_; }
  // A line for each that differs from the model's.
  std::vector<std::string> broken_ties() const;

 private:
  void play();
  void toggle(const Tie& tie);
  std::optional<Tie> next_to_try(const PairNames& pair, Nanoseconds departure);

  const Scenario& scenario_;
  std::optional<FrameRate> poses_per_frame_;
  Nanoseconds tolerance_;
  std::set<Tie> broken_;
  std::map<std::pair<PairNames, Nanoseconds>, std::set<Tie>> tried_;  // By departure.
  Trace trace_;
  std::map<Tie, Ticks> ties_;
  std::int64_t most_rounds_ = 0;
};

}  // namespace sightline::inline game
