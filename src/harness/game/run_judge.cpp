#include "harness/game/run_judge.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "harness/game/game_check.hpp"
#include "harness/game/game_expectations.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline game {

RunJudge::RunJudge(GameQueue& queue, const GameRun& run, std::vector<Failure>& failures)
    : queue_(queue), run_(run), scenario_(*run.scenario), failures_(failures) {
  if (gives(GameVerdict::model)) model_.emplace(scenario_, queue.options(), result_);
}

GameResult RunJudge::judge() {
  for (const QueuedJob& job : run_.jobs) {
    std::optional<GameTrace> trace = take(job);
    if (!trace) break;
    add_play(job->rate, std::move(*trace));
  }
  if (model_) give(GameVerdict::model, model_->finish());
  if (gives(GameVerdict::promises) && !traces_.empty()) give_promises();
  if (is_whole() && run_.again) give_rates();
  if (is_whole() && gives(GameVerdict::golden)) give_golden();
  conclude();
  return std::move(result_);
}

bool RunJudge::has_failed(GameVerdict verdict) const {
  const auto found = result_.verdicts.find(verdict);
  return found != result_.verdicts.end() && found->second == Outcome::failed;
}

void RunJudge::give(GameVerdict verdict, std::vector<Failure> failures) {
  result_.verdicts[verdict] = failures.empty() ? Outcome::passed : Outcome::failed;
  for (Failure& failure : failures) {
    failure.verdict = word(verdict);
    failures_.push_back(std::move(failure));
  }
}

// Nothing if the game broke or cannot be judged, which the result then tells.
std::optional<GameTrace> RunJudge::take(const QueuedJob& job) {
  GameOutcome outcome = queue_.take(job);
  if (const auto* fault = std::get_if<GameFault>(&outcome)) {
    if (fault->was_started) result_.fault = *fault;
    if (!fault->was_started) result_.why_not_checked = fault->cause;
    return std::nullopt;
  }
  auto& trace = std::get<GameTrace>(outcome);
  const std::optional<GameResult> unchecked = not_checked(trace, scenario_);
  if (!traces_.empty() && (unchecked || traces_.front().reports != trace.reports)) {
    result_.fault = {job->rate, "the game declares other things than at fps " +
                                    to_string(run_.jobs.front()->rate)};
    return std::nullopt;
  }
  if (!unchecked) return std::move(trace);
  result_ = *unchecked;
  return std::nullopt;
}

void RunJudge::add_play(FrameRate rate, GameTrace game) {
  result_.coverage.add({.reported = game.reports, .unsupported = game.unsupported});
  result_.rates.push_back({rate});
  if (queue_.options().keeps_traces) result_.rates.back().kept = {game};
  if (model_) {
    models_.push_back(model_->judge(game));
  } else {
    for (const TraceEvent& event : whole_trace(game).events)
      ++result_.coverage.compared[static_cast<std::size_t>(report_of(event.kind))];
  }
  traces_.push_back(std::move(game));
}

void RunJudge::give_promises() {
  RateFailures failures(GameVerdict::promises);
  for (std::size_t index = 0; index < traces_.size(); ++index) {
    RateVerdict& verdict = result_.rates[index];
    PromisedPlay play{traces_[index], model_ ? &models_[index] : nullptr};
    if (verdict.rate.kind == FrameRate::Kind::hitch && run_.rates == default_frame_rates() &&
        (!model_ || !verdict.departures.empty())) {
      play.steady = &traces_[run_.usual];
    }
    judge_promises(scenario_, run_.promises, play, verdict, result_, failures);
  }
  give(GameVerdict::promises, failures.take());
  // The model's verdict covers these, or tells that the game does not report them.
  std::set<std::string> keys;
  for (const Expectation& wanted : scenario_.expectations) {
    for (const std::string& key : unanswered_keys(wanted, traces_.front().reports))
      keys.insert(key);
  }
  if (!model_) result_.unanswered.assign(keys.begin(), keys.end());
  const auto was_measured = [](const auto& entry) { return entry.second > 0; };
  if (scenario_.expectations.empty() && std::ranges::none_of(result_.occasions, was_measured))
    result_.verdicts[GameVerdict::promises] = Outcome::quiet;
}

// Nothing that was not judged may look like a pass.
void RunJudge::conclude() {
  const bool fails = std::ranges::any_of(
      result_.verdicts, [](const auto& entry) { return entry.second == Outcome::failed; });
  if (is_whole() && !fails && result_.coverage.total() == 0 && result_.coverage.excused > 0)
    result_.why_not_checked = "all that happens lies within the tolerance of the end";
  const auto only_passes = [](const auto& entry) { return entry.second != Outcome::failed; };
  if (!is_whole()) {
    std::erase_if(result_.verdicts, only_passes);
    return;
  }
  for (auto& [verdict, outcome] : result_.verdicts) {
    if (outcome == Outcome::passed && result_.coverage.total() == 0) outcome = Outcome::quiet;
  }
  const auto is_judged = [](const auto& entry) { return entry.second != Outcome::quiet; };
  if (!result_.unanswered.empty()) {
    result_.why_not_checked = "an expectation needs " + join_words(result_.unanswered, " and ") +
                              ", which the game's trace does not answer";
    if (!has_failed(GameVerdict::promises))
      result_.verdicts[GameVerdict::promises] = Outcome::not_checked;
  } else if (!fails && gives(GameVerdict::rates) &&
             !result_.verdicts.contains(GameVerdict::rates) &&
             (queue_.options().verdicts_are_named ||
              (!model_ && std::ranges::none_of(result_.verdicts, is_judged)))) {
    result_.why_not_checked = "there is one frame rate, and nothing to hold it against";
    result_.verdicts[GameVerdict::rates] = Outcome::not_checked;
  }
}

}  // namespace sightline::inline game
