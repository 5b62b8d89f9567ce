#include "harness/game/rates/rate_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "harness/game/rates/play_comparison.hpp"

namespace sightline::inline game {
namespace {

constexpr Nanoseconds longest_period = seconds(1);
constexpr std::size_t most_rate_faults = 4;

// A game that looks every frame follows a delayed scene exactly. One that polls is early or late
// by the phase of its poll, and the delays show about half of the range of that.
Sampling measure_sampling(const PlayedRate& usual, const std::vector<PlayedRate>& delayed,
                          CloseCalls& close_calls) {
  Sampling sampling;
  std::map<const TraceEvent*, std::pair<Nanoseconds, Nanoseconds>> ranges;
  for (const PlayedRate& play : delayed) {
    PlayComparison comparison = compare_plays(usual, play, {longest_period}, close_calls);
    sampling.chancy.merge(comparison.lone);
    for (const auto& [event, shift] : comparison.shifts) {
      auto& [least, most] = ranges[event];
      least = std::min(least, shift);
      most = std::max(most, shift);
      Nanoseconds& period = sampling.periods[event->observer];
      period = std::clamp((most - least) * 2, period, longest_period);
    }
  }
  return sampling;
}

RateJudgement judge_with(const Scenario& scenario, std::span<const PlayedRate> plays,
                         const Sampling& sampling, CloseCalls& close_calls) {
  std::vector<std::size_t> order(plays.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    return std::pair(plays[index].rate().kind, -plays[index].rate().fps);
  });
  RateJudgement judgement{std::vector(plays.size(), RateAgreement::agrees)};
  std::vector<FrameRate> differing;
  for (std::size_t coarse = 1; coarse < order.size(); ++coarse) {
    const PlayedRate& play = plays[order[coarse]];
    RateAgreement& agreement = judgement.by_play[order[coarse]];
    // The finest may itself be the one that had a close call.
    for (std::size_t fine = 0; fine < coarse && agreement != RateAgreement::differs; ++fine) {
      const PlayedRate& finer = plays[order[fine]];
      PlayComparison comparison = compare_plays(finer, play, sampling, close_calls);
      if (fine == 0 && comparison.has_close_call) agreement = RateAgreement::close;
      if (comparison.faults.empty()) continue;
      agreement = RateAgreement::differs;
      differing.push_back(play.rate());
      // The slowest steady rate shows a fault best.
      if (judgement.failure && play.rate().kind != FrameRate::Kind::steady) continue;
      comparison.faults.resize(std::min(comparison.faults.size(), most_rate_faults));
      judgement.failure = {{scenario.file},
                           "the game depends on frame rate",
                           std::move(comparison.faults),
                           {play.rate(), finer.rate()}};
    }
  }
  if (differing.size() > 1) {
    judgement.failure->details.push_back(
        fmt::format("each of fps {} differs from a faster rate", rate_list(differing)));
  }
  return judgement;
}

}  // namespace

RateJudgement judge_rates(const Scenario& scenario, std::span<const PlayedRate> plays,
                          const PlayedRate& usual,
                          const std::function<std::vector<PlayedRate>()>& delayed) {
  CloseCalls close_calls(scenario, plays);
  RateJudgement judgement = judge_with(scenario, plays, {}, close_calls);
  if (!judgement.failure) return judgement;
  return judge_with(scenario, plays, measure_sampling(usual, delayed(), close_calls), close_calls);
}

}  // namespace sightline::inline game
