#include "harness/game/tie_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/trace/phrases.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline game {
namespace {

// For each pair, the tie being tried and the time of the departure that it should mend.
using Attempts = std::map<PairNames, std::pair<Tie, Nanoseconds>>;

// No tie can mend a departure that comes before all those in doubt.
bool is_past_mending(const std::map<PairNames, Nanoseconds>& departures, const Attempts& attempts) {
  Nanoseconds first_in_doubt = never;
  for (const auto& [pair, attempt] : attempts) {
    first_in_doubt = std::min(first_in_doubt, attempt.second);
  }
  return std::ranges::any_of(departures,
                             [&](const auto& one) { return one.second < first_in_doubt; });
}

}  // namespace

TieSearch::TieSearch(const Scenario& scenario, std::optional<FrameRate> poses_per_frame,
                     Nanoseconds tolerance)
    : scenario_(scenario), poses_per_frame_(poses_per_frame), tolerance_(tolerance) {
  play();
}

void TieSearch::play() {
  // Each round plays the whole scenario, so a large one gets fewer.
  constexpr std::int64_t pair_ticks_for_all_rounds = 8'000'000;
  TieBreaker model(scenario_, broken_);
  trace_ = model.play(poses_per_frame_);
  ties_ = model.ties();
  std::int64_t pair_ticks = 1;
  for (const auto& observer : model.observers) {
    pair_ticks += std::ssize(observer.pairs) * model.now.count;
  }
  most_rounds_ = std::clamp<std::int64_t>(pair_ticks_for_all_rounds / pair_ticks, 16, 1000);
}

void TieSearch::toggle(const Tie& tie) {
  if (broken_.erase(tie) == 0) broken_.insert(tie);
}

// The newest of the pair's ties that came up in time to be the cause.
std::optional<Tie> TieSearch::next_to_try(const PairNames& pair, Nanoseconds departure) {
  constexpr std::size_t most_tries = 12;
  std::set<Tie>& tried = tried_[{pair, departure}];
  if (tried.size() >= most_tries) return std::nullopt;
  const ActorId observer = *scenario_.find_actor(pair.first);
  const ActorId target = scenario_.find_actor(pair.second).value_or(nobody);
  const Ticks latest = scenario_.tick_rate().ticks_up(departure + tolerance_);
  const std::pair<const Tie, Ticks>* newest = nullptr;
  for (const auto& entry : ties_) {
    const auto& [tie, tick] = entry;
    if (tie.observer != observer || tie.target != target || tick > latest || tried.contains(tie))
      continue;
    if (newest == nullptr || tick > newest->second) newest = &entry;
  }
  if (newest == nullptr) return std::nullopt;
  tried.insert(newest->first);
  return newest->first;
}

// Pairs seldom bear on each other, so each round tries one change for every pair that departs, and
// keeps those that put the pair's first departure off.
void TieSearch::fit(const Compare& compare) {
  tried_.clear();
  Attempts trying;
  for (std::int64_t rounds_left = most_rounds_; rounds_left > 0; --rounds_left) {
    std::map<PairNames, Nanoseconds> departures = compare(trace_).first_departures;
    bool has_undone = false;
    for (const auto& [pair, attempt] : std::exchange(trying, {})) {
      const auto left = departures.find(pair);
      if (left == departures.end() || left->second > attempt.second) continue;
      toggle(attempt.first);
      left->second = attempt.second;
      has_undone = true;
    }
    for (const auto& [pair, time] : departures) {
      // A primary follows from its observer's pairs, so they come first.
      const auto follows = [&, &name = pair.first, until = time](const auto& other) {
        return other.first.first == name && !other.first.second.empty() && other.second <= until;
      };
      if (pair.second.empty() && std::ranges::any_of(departures, follows)) continue;
      const std::optional<Tie> tie = next_to_try(pair, time);
      if (!tie) continue;
      toggle(*tie);
      trying[pair] = {*tie, time};
    }
    if (!has_undone && trying.empty()) return;
    if (!has_undone && is_past_mending(departures, trying)) {
      rounds_left = std::min<std::int64_t>(rounds_left, 3);
    }
    play();
  }
}

std::vector<std::string> TieSearch::broken_ties() const {
  std::multimap<Ticks, std::string> by_tick;
  for (const auto& [tie, tick] : ties_) {
    if (!broken_.contains(tie)) continue;
    by_tick.emplace(
        tick, fmt::format("tie: {} of {}{} at {}", word(tie.kind), scenario_.name_of(tie.observer),
                          tie.target == nobody ? "" : " on " + scenario_.name_of(tie.target),
                          time_text(scenario_.tick_rate().time(tick))));
  }
  std::vector<std::string> lines;
  lines.reserve(by_tick.size());
  for (auto& [tick, line] : by_tick) lines.push_back(std::move(line));
  return lines;
}

}  // namespace sightline::inline game
