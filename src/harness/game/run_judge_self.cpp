// The verdicts `rates` and `golden`, which hold a game against itself.
#include <algorithm>
#include <utility>

#include "harness/game/rates/rate_judge.hpp"
#include "harness/game/run_judge.hpp"
#include "harness/trace/game_trace_writer.hpp"

namespace sightline::inline game {

std::string RunJudge::text_of(const GameTrace& game, FrameRate rate, Detail detail) const {
  return game_trace_text(game, rate, detail, scenario_.tick_rate().time(scenario_.last_tick()),
                         queue_.options().conventions.space);
}

void RunJudge::give_rates() {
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
                  "the game is not repeatable: it played the same job otherwise the second time",
                  std::move(lines),
                  {rate}}});
  }
  if (run_.delayed.empty()) return;
  // The scenario has then said how far frames may move things, and the game keeps to that.
  if (model_ && !has_failed(GameVerdict::model) && scenario_.loop.poses == PoseMode::frame)
    return give(GameVerdict::rates, {});
  compare_rates(*again);
}

void RunJudge::compare_rates(const GameTrace& again) {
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

void RunJudge::give_golden() {
  if (run_.updates_golden && !is_repeatable_) {
    if (run_.verdicts.size() == 1 && !has_failed(GameVerdict::golden))
      result_.why_not_checked = "a game that is not repeatable can have no golden";
    return;
  }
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

}  // namespace sightline::inline game
