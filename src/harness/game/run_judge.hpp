// Takes a game's traces of one run, and gives each verdict that applies.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/game/game_run.hpp"
#include "harness/game/model_judge.hpp"

namespace sightline::inline game {

class RunJudge {
 public:
  // Adds to `failures`. All three must outlive this.
  RunJudge(GameQueue& queue, const GameRun& run, std::vector<Failure>& failures);

  GameResult judge();

 private:
  bool gives(GameVerdict verdict) const { return run_.verdicts.contains(verdict); }
  bool is_whole() const { return !result_.fault && result_.why_not_checked.empty(); }
  bool has_failed(GameVerdict verdict) const;
  void give(GameVerdict verdict, std::vector<Failure> failures);
  std::optional<GameTrace> take(const QueuedJob& job);
  void add_play(FrameRate rate, GameTrace game);
  void give_promises();
  void conclude();

  // These hold the game against itself.
  std::string text_of(const GameTrace& game, FrameRate rate, Detail detail) const;
  void give_rates();
  void compare_rates(const GameTrace& again);
  void give_golden();

  GameQueue& queue_;
  const GameRun& run_;
  const Scenario& scenario_;
  std::vector<Failure>& failures_;
  GameResult result_;
  std::optional<ModelJudge> model_;
  std::vector<GameTrace> traces_;  // These two are in step with the result's rates.
  std::vector<Trace> models_;
  bool is_repeatable_ = true;
};

}  // namespace sightline::inline game
