#include "harness/commands/report/game_playbacks.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "harness/commands/report/recording/playbacks.hpp"
#include "harness/trace/phrases.hpp"
#include "harness/trace/trace_reader.hpp"

namespace sightline::inline cmd_report {
namespace {

constexpr std::size_t most_game_marks = 50;

PairMoment moment_of(const TraceEvent& event, const Scenario& scenario) {
  return {instant_in(scenario, event.time), actors_of(event, scenario)};
}

bool has_failed(const RateVerdict& verdict) {
  return !verdict.departures.empty() || verdict.differs_from_another_rate ||
         verdict.breaks_an_invariant || !verdict.unmet.empty() || verdict.is_not_repeatable ||
         verdict.differs_from_golden;
}

// Frames move every event a little, so of those that moved only the furthest tell anything.
std::vector<PlaybackDifference> game_differences(const GameTrace& before, const GameTrace& after,
                                                 bool is_at_one_rate, const Scenario& scenario) {
  const Trace old_events = whole_trace(before);
  Trace new_events = whole_trace(after);
  std::erase_if(new_events.events, [&](const TraceEvent& event) {
    return !before.reports.contains(report_of(event.kind));
  });
  constexpr Nanoseconds rounding = milliseconds(1);
  std::vector<Difference> all =
      line_up_all(old_events, new_events, [&](const TraceEvent& /*event*/) { return rounding; });
  std::int64_t least = rounding.count;
  for (const Difference& one : all) {
    if (!is_at_one_rate) least = std::max(least, std::abs(one.shift().count) / 2);
  }
  std::erase_if(all, [&](const Difference& one) {
    return one.is_matched() && std::abs(one.shift().count) <= least;
  });
  std::vector<PlaybackDifference> listed;
  for (std::size_t index = 0; index < std::min(all.size(), most_game_marks); ++index)
    listed.push_back(
        {moment_of(all[index].first(), scenario), describe(all[index], scenario.space)});
  return listed;
}

PlaybackPlan plan_game(const RateVerdict& verdict, const Scenario& scenario) {
  const JudgedTrace& judged = *verdict.kept;
  PlaybackPlan plan =
      plan_game_trace(PlaybackKind::game, "game at fps " + to_string(verdict.rate), judged.game);
  plan.fails = has_failed(verdict);
  for (std::size_t index = 0; index < judged.details.size(); ++index) {
    plan.differences.push_back({std::nullopt, judged.details[index]});
    if (index < judged.departing.size())
      plan.differences.back().moment = moment_of(judged.departing[index], scenario);
  }
  for (const BrokenPromise& broken : verdict.unmet) {
    const PairMoment moment = moment_of(
        {.time = broken.time, .observer = broken.observer, .target = broken.target}, scenario);
    if (broken.expectation) {
      plan.unmet.emplace_back(*broken.expectation, moment.at);
    } else if (plan.differences.size() < most_game_marks) {
      plan.differences.push_back({moment, broken.text});
    }
  }
  return plan;
}

std::optional<GameTrace> read_game_golden(const SuiteRun& run, const GameResult& result,
                                          const GameConventions& conventions) {
  if (!run.game_golden || !result.verdicts.contains(GameVerdict::golden)) return std::nullopt;
  try {
    return parse_game_trace(read_trace_text(*run.game_golden), "", conventions);
  } catch (const InputError&) {
    return std::nullopt;  // The run has failed for this, and says why.
  }
}

// One that differs from the golden. Else, if rates disagree, the fastest that others are held
// against; else one that fails; else the golden's.
const RateVerdict& first_rate(const GameResult& result, std::optional<FrameRate> of_golden) {
  return *std::ranges::max_element(result.rates, {}, [&](const RateVerdict& verdict) {
    return std::tuple(verdict.differs_from_golden, !verdict.differs_from_another_rate,
                      has_failed(verdict), verdict.rate == of_golden, verdict.rate.fps);
  });
}

}  // namespace

std::vector<PlaybackPlan> plan_games(const Scenario& scenario, const SuiteRun& run,
                                     const GameResult& result, const GameConventions& conventions) {
  if (result.rates.empty()) return {};
  const std::optional<GameTrace> golden = read_game_golden(run, result, conventions);
  const RateVerdict& first = first_rate(result, golden ? golden->rate : std::nullopt);
  std::vector<PlaybackPlan> plans;
  if (golden) {
    PlaybackPlan& plan =
        plans.emplace_back(plan_game_trace(PlaybackKind::golden, "game's golden", *golden));
    plan.fails = result.verdicts.at(GameVerdict::golden) == Outcome::failed;
    if (plan.fails)
      plan.differences =
          game_differences(*golden, first.kept->game, first.rate == golden->rate, scenario);
  }
  const bool has_reference = result.verdicts.contains(GameVerdict::model);
  if (!has_reference) plans.push_back(plan_game(first, scenario));
  for (const RateVerdict& verdict : result.rates) {
    if (!has_reference && &verdict == &first) continue;
    PlaybackPlan& plan = plans.emplace_back(plan_game(verdict, scenario));
    if (has_reference || !verdict.differs_from_another_rate) continue;
    for (PlaybackDifference& difference :
         game_differences(first.kept->game, verdict.kept->game, false, scenario)) {
      difference.text.insert(0, "against fps " + to_string(first.rate) + ", ");
      plan.differences.push_back(std::move(difference));
    }
  }
  return plans;
}

}  // namespace sightline::inline cmd_report
