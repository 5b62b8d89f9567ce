#include "harness/route/reactions.hpp"

#include <algorithm>
#include <utility>

#include "harness/route/route_search.hpp"

namespace sightline::inline route {
namespace {

constexpr std::int64_t most_reaction_work = 8 * million;

}  // namespace

std::optional<TimedPath> Reactions::confirm(const WalkGraph& graph, const HopPtr& path,
                                            std::optional<Stop>& refuted) {
  TimedPath steps = path_to(path, graph);
  const PathReplay played = replay(steps);
  refuted = played.stop;
  if (!played.stop) return steps;
  std::vector<HopPtr> starts;
  add_starts(path, played, {}, starts);
  work_left_ = most_reaction_work;
  return go_on(graph, std::move(starts), 16);
}

std::optional<TimedPath> Reactions::try_lures(const WalkGraph& graph, const SearchOutcome& failed) {
  if (!task_.scenario.behavior) return std::nullopt;
  constexpr std::size_t most_each = 12;
  work_left_ = most_reaction_work;
  // Those who close the way come first. Any other may draw them off by an alert, or open a door.
  std::vector<ActorId> observers;
  for (const NearStop& near : failed.stops) {
    if (near.stop.cause <= Stop::Cause::noticed && std::ranges::count(observers, near.stop.by) == 0)
      observers.push_back(near.stop.by);
  }
  for (const Lure& lure : failed.lures) {
    if (std::ranges::count(observers, lure.observer) == 0) observers.push_back(lure.observer);
  }
  for (const ActorId observer : observers) {
    std::vector<HopPtr> all;
    for (const Lure& lure : failed.lures) {
      if (lure.observer == observer) all.push_back(lure.path);
    }
    const std::size_t some = std::min(all.size(), most_each);
    for (std::size_t index = 0; index < some; ++index) {
      if (auto path = go_on(graph, {all[index * all.size() / some]}, 6)) return path;
    }
  }
  return std::nullopt;
}

PathReplay Reactions::replay(const TimedPath& path) {
  return replay_path(task_.scenario, task_.question.actor, path, forbidden_by(task_.question));
}

std::optional<TimedPath> Reactions::go_on(const WalkGraph& graph, std::vector<HopPtr> starts,
                                          int tries) {
  const Scenario& scenario = task_.scenario;
  const ActorId actor = task_.question.actor;
  for (; tries > 0 && !starts.empty() && work_left_ > 0; --tries) {
    const HopPtr start = std::move(starts.back());
    starts.pop_back();
    ++count_;
    const CastRecording cast(with_path(scenario, actor, path_to(start, graph)), actor,
                             {.stays_until = scenario.tick_rate().ticks_up(start->time)});
    work_left_ -= 5 * scenario.last_tick().count * std::ssize(scenario.actors);
    for (const Forbidden forbidden : {Forbidden::noticing, Forbidden::detecting}) {
      if (forbidden == Forbidden::detecting && task_.question.unnoticed) break;
      const SearchOutcome outcome = task_.search(graph, cast, start, forbidden, work_left_);
      work_left_ -= outcome.work;
      if (!outcome.path) continue;
      TimedPath steps = path_to(outcome.path, graph);
      const PathReplay played = replay(steps);
      if (!played.stop) return steps;
      add_starts(outcome.path, played, start->time, starts);
      break;
    }
  }
  return std::nullopt;
}

// An NPC goes where it last sensed the actor, so the recording is true once that has ended. That
// start is tried first; the others leave more room to get away.
void Reactions::add_starts(const HopPtr& path, const PathReplay& played, Nanoseconds kept,
                           std::vector<HopPtr>& starts) const {
  const TickRate rate = task_.scenario.tick_rate();
  const Nanoseconds stopped = rate.time(played.stop->tick);
  std::vector<Nanoseconds> times;
  auto fresh = std::ranges::lower_bound(played.fresh_evidence, rate.ticks_up(kept));
  if (fresh == played.fresh_evidence.end()) {
    times = {stopped - seconds(3), stopped - seconds(1)};
  } else {
    const Nanoseconds first = rate.time(*fresh + Ticks{1});
    while (fresh + 1 != played.fresh_evidence.end() && rate.time(fresh[1] - *fresh) <= seconds(1))
      ++fresh;
    const Nanoseconds last = rate.time(*fresh + Ticks{1});
    times = {first, {(first + last).count / 2}, last};
  }
  for (const Nanoseconds time : times) {
    HopPtr start = hop_at(path, time);
    const bool is_new = starts.empty() || starts.back() != start;
    if (is_new && start->time > kept && start->time <= stopped) starts.push_back(std::move(start));
  }
}

}  // namespace sightline::inline route
