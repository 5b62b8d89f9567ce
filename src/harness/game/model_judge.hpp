// The verdict `model`: a game against Sightline's runtime.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/game/game_comparison.hpp"
#include "harness/game/rate_failures.hpp"
#include "harness/game/tie_search.hpp"

namespace sightline::inline game {

// Tells of the first few of a RateVerdict's ties.
Failure tie_failure(const std::string& file, std::vector<std::string> ties);

class ModelJudge {
 public:
  // Throws an InputError if the tolerance spans the run. All three must outlive this.
  ModelJudge(const Scenario& scenario, const GameOptions& options, GameResult& result);

  // Of the last of the result's rates. Returns what the model does there, as the game would report
  // it, and with ties decided the game's way.
  Trace judge(GameTrace game);
  std::vector<Failure> finish();

 private:
  struct Findings {
    Comparison comparison;
    Trace wanted;
    std::vector<std::string> ties;
  };

  Allowance within_tolerance() const;
  Allowance within_drift(Nanoseconds longest_frame) const;
  Comparison against(const Trace& ours, const GameTrace& game, const Allowance& allowance) const;
  Findings against_model(FrameRate rate, const GameTrace& game);
  std::vector<Failure> against_invariants(FrameRate rate, const GameTrace& game) const;
  void against_other_rates(const Trace& trace);

  const Scenario& scenario_;
  const GameOptions& options_;
  GameResult& result_;
  Trace reference_;
  std::optional<TieSearch> ties_;
  std::vector<Trace> traces_;  // In step with the result's rates.
  RateFailures failures_{GameVerdict::model};
  std::optional<Failure> rate_failure_;
};

}  // namespace sightline::inline game
