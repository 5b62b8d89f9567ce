#include "harness/game/game_run.hpp"

#include <algorithm>

#include "harness/game/rates/played_rate.hpp"

namespace sightline::inline game {
namespace {

bool applies(GameVerdict verdict, const GameRun& run) {
  switch (verdict) {
    case GameVerdict::golden:
      return run.golden.has_value();
    case GameVerdict::promises:
      return !run.scenario->expectations.empty() || !run.promises.of_project.empty() ||
             !run.promises.of_policy.empty();
    case GameVerdict::model:
      return run.scenario->has_policy;
    case GameVerdict::rates:
      break;
  }
  return true;
}

}  // namespace

void queue_game(GameQueue& queue, GameRun& run) {
  if (uses(*run.scenario, Feature::behavior)) return;
  for (const GameVerdict verdict : queue.options().verdicts) {
    if (applies(verdict, run)) run.verdicts.insert(verdict);
  }
  if (run.verdicts.empty()) return;
  std::vector<FrameRate> rates = run.rates;
  if (rates == default_frame_rates())
    std::erase_if(rates, [&](FrameRate rate) { return !queue.command().can_play(rate); });
  if (rates.empty()) return;
  const bool has_golden = run.verdicts.contains(GameVerdict::golden);
  const std::optional<FrameRate> recorded = has_golden ? run.golden->rate() : std::nullopt;
  const bool plays_recorded = recorded && std::ranges::count(rates, *recorded) > 0;
  const FrameRate usual = plays_recorded && run.updates_golden ? *recorded : usual_rate(rates);
  if (run.verdicts == std::set{GameVerdict::golden})
    rates = {recorded && !run.updates_golden ? *recorded : usual};
  for (const FrameRate rate : rates) {
    if (rate == usual) run.usual = run.jobs.size();
    run.jobs.push_back(queue.add(run.scenario, rate));
  }
  if (recorded && !run.updates_golden && std::ranges::count(rates, *recorded) == 0)
    run.at_golden_rate = queue.add(run.scenario, *recorded);

  const bool compares_rates = run.verdicts.contains(GameVerdict::rates);
  if (compares_rates || (has_golden && run.updates_golden))
    run.again = queue.add(run.scenario, usual);
  if (!compares_rates || std::ranges::count(rates, usual) == std::ssize(rates)) return;
  for (const Nanoseconds delay : probing_delays(usual)) {
    const auto later = std::make_shared<const Scenario>(started_later(*run.scenario, delay));
    run.delayed.emplace_back(delay, queue.add(later, usual));
  }
}

}  // namespace sightline::inline game
