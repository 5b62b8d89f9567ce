#include "harness/game/game_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/game/game_expectations.hpp"
#include "harness/game/model_judge.hpp"
#include "harness/game/rates/rate_judge.hpp"
#include "harness/trace/game_trace_writer.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline game {
namespace {

class GameJudge {
 public:
  GameJudge(GameQueue& queue, const GameRun& run, std::vector<Failure>& failures)
      : queue_(queue), run_(run), scenario_(*run.scenario), failures_(failures) {
    if (gives(GameVerdict::model)) model_.emplace(scenario_, queue.options(), result_);
  }

  GameResult judge() {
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

 private:
  bool gives(GameVerdict verdict) const { return run_.verdicts.contains(verdict); }
  bool is_whole() const { return !result_.fault && result_.why_not_checked.empty(); }
  bool has_failed(GameVerdict verdict) const {
    const auto found = result_.verdicts.find(verdict);
    return found != result_.verdicts.end() && found->second == Outcome::failed;
  }

  void give(GameVerdict verdict, std::vector<Failure> failures) {
    result_.verdicts[verdict] = failures.empty() ? Outcome::passed : Outcome::failed;
    for (Failure& failure : failures) {
      failure.verdict = word(verdict);
      failures_.push_back(std::move(failure));
    }
  }

  // Nothing if the game broke or cannot be judged, which the result then tells.
  std::optional<GameTrace> take(const QueuedJob& job) {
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

  void add_play(FrameRate rate, GameTrace game) {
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

  void give_promises() {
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

  std::string text_of(const GameTrace& game, FrameRate rate, Detail detail) const {
    return game_trace_text(game, rate, detail, scenario_.tick_rate().time(scenario_.last_tick()),
                           queue_.options().conventions.space);
  }

  void give_rates() {
    const GameOptions& options = queue_.options();
    const std::optional<GameTrace> again = take(run_.again);
    if (!again) return;
    const FrameRate rate = run_.again->rate;
    std::vector<std::string> lines = recorded_differences(
        text_of(traces_[run_.usual], rate, Detail::events), text_of(*again, rate, Detail::events),
        options.conventions, model_ && !run_.updates_golden ? options.tolerance : Nanoseconds{});
    is_repeatable_ = lines.empty();
    if (!is_repeatable_ && !options.may_be_random) {
      result_.rates[run_.usual].is_not_repeatable = true;
      lines.emplace_back(
          "seed its random numbers from the job's 'seed', start each job afresh, "
          "and read no clock but the job's");
      return give(gives(GameVerdict::rates) ? GameVerdict::rates : GameVerdict::golden,
                  {{{scenario_.file},
                    "the game is not repeatable: it played the same job again, and this time",
                    std::move(lines),
                    {rate}}});
    }
    if (run_.delayed.empty()) return;
    // The scenario has then said how far frames may move things, and the game keeps to that.
    if (model_ && !has_failed(GameVerdict::model) && scenario_.loop.poses == PoseMode::frame)
      return give(GameVerdict::rates, {});
    compare_rates(*again);
  }

  void compare_rates(const GameTrace& again) {
    std::vector<PlayedRate> plays;
    plays.reserve(traces_.size());
    for (std::size_t index = 0; index < traces_.size(); ++index)
      plays.emplace_back(scenario_, result_.rates[index].rate, traces_[index]);
    const RateJudgement judgement = judge_rates(scenario_, plays, plays[run_.usual], [&] {
      std::vector<PlayedRate> delayed;
      delayed.emplace_back(scenario_, run_.again->rate, again);
      for (const auto& [delay, job] : run_.delayed) {
        const std::optional<GameTrace> trace = is_whole() ? take(job) : std::nullopt;
        if (trace) delayed.emplace_back(scenario_, job->rate, *trace, delay);
      }
      return delayed;
    });
    if (!is_whole()) return;
    for (std::size_t index = 0; index < plays.size(); ++index) {
      RateVerdict& verdict = result_.rates[index];
      verdict.differs_from_another_rate |= judgement.by_play[index] == RateAgreement::differs;
      verdict.has_close_call = !model_ && judgement.by_play[index] == RateAgreement::close;
    }
    result_.depends_on_frame_rate |= judgement.failure.has_value();
    give(GameVerdict::rates,
         judgement.failure ? std::vector{*judgement.failure} : std::vector<Failure>{});
  }

  void give_golden() {
    if (run_.updates_golden && !is_repeatable_) return;
    const std::optional<FrameRate> recorded = run_.golden->rate();
    auto verdict = std::ranges::find(result_.rates, recorded, &RateVerdict::rate);
    if (run_.updates_golden || !recorded)
      verdict = result_.rates.begin() + static_cast<std::ptrdiff_t>(run_.usual);
    const std::optional<GameTrace> trace =
        run_.at_golden_rate ? take(run_.at_golden_rate)
                            : traces_[static_cast<std::size_t>(verdict - result_.rates.begin())];
    if (!trace) return;
    const FrameRate rate = run_.at_golden_rate ? *recorded : verdict->rate;
    const std::string text = text_of(*trace, rate, *scenario_.golden);
    const std::optional<Failure> failure = run_.golden->check(text);
    if (!run_.updates_golden) {
      if (failure && !run_.at_golden_rate) verdict->differs_from_golden = true;
      return give(GameVerdict::golden, failure ? std::vector{*failure} : std::vector<Failure>{});
    }
    if (has_failed(GameVerdict::promises)) return;
    give(GameVerdict::golden, {});
    if (!failure && rate == recorded) return;
    result_.new_golden = text;
    result_.golden_movement = !run_.golden->exists() ? "new"
                              : rate != recorded     ? "now at fps " + to_string(rate)
                                                     : failure->details.front();
  }

  // Nothing that was not judged may look like a pass.
  void conclude() {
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

}  // namespace

std::optional<GameResult> not_checked(const GameTrace& game, const Scenario& scenario) {
  GameResult result;
  for (const Feature feature : game.unsupported) {
    if (uses(scenario, feature)) result.lacking.push_back(feature);
  }
  if (result.lacking.empty() && !game.reports.empty()) return std::nullopt;
  result.why_not_checked = result.lacking.empty()
                               ? "the game reports nothing"
                               : "the game does not support " + join_words(result.lacking);
  return result;
}

GameResult check_game(GameQueue& queue, const GameRun& run, std::vector<Failure>& failures) {
  if (uses(*run.scenario, Feature::behavior))
    return {.why_not_checked = "a job cannot carry behaviour", .lacking = {Feature::behavior}};
  if (run.verdicts.empty()) {
    return {.why_not_checked = "there is nothing for the verdict " +
                               join_words(queue.options().verdicts, " or ") + " to judge"};
  }
  if (run.jobs.empty()) return {.why_not_checked = "the scenario lists no frame rate"};
  return GameJudge(queue, run, failures).judge();
}

}  // namespace sightline::inline game
