#include "harness/route/path_judge.hpp"

#include <algorithm>

#include "harness/route/path_replay.hpp"

namespace sightline::inline route {

PathJudge::PathJudge(const Scenario& scenario, const RouteQuestion& question,
                     const TimedPath& found, bool replays)
    : scenario_(scenario),
      question_(question),
      forbidden_(replay_path(scenario, question.actor, found, Forbidden::noticing).first_noticed
                     ? Forbidden::detecting
                     : Forbidden::noticing),
      needs_replays_(replays || (forbidden_ == Forbidden::detecting && scenario.behavior)),
      cast_(with_path(scenario, question.actor, found), question.actor,
            {.stays_until =
                 needs_replays_ ? scenario.tick_rate().ticks_up(found.arrival()) : Ticks{}}),
      stepper_(scenario, question, cast_),
      progress_{stepper_.start()} {}

std::optional<Stop> PathJudge::stop_of(const TimedPath& path) {
  return needs_replays_ ? replayed_stop(path) : recorded_stop(path);
}

bool PathJudge::passes(const TimedPath& path) {
  return !recorded_stop(path) && !(needs_replays_ && replayed_stop(path));
}

std::optional<Stop> PathJudge::replayed_stop(const TimedPath& path) const {
  if (auto late = late_stop(path)) return late;
  return replay_path(scenario_, question_.actor, path, forbidden_).stop;
}

std::optional<Stop> PathJudge::recorded_stop(const TimedPath& path) {
  if (auto late = late_stop(path)) return late;
  taken_.erase(std::ranges::mismatch(taken_, path.steps).in1, taken_.end());
  progress_.resize(taken_.size() + 1);
  Progress progress = progress_.back();
  while (taken_.size() < path.steps.size()) {
    const PathStep& step = path.steps[taken_.size()];
    if (auto stop = stepper_.take(step, forbidden_, progress).stop) return stop;
    taken_.push_back(step);
    progress_.push_back(progress);
  }
  return stepper_.finish(taken_.empty() ? 0 : taken_.back().stance, forbidden_, progress).stop;
}

std::optional<Stop> PathJudge::late_stop(const TimedPath& path) const {
  const Ticks last = scenario_.tick_rate().ticks_down(question_.by);
  if (scenario_.tick_rate().ticks_up(path.arrival()) <= last) return std::nullopt;
  return Stop{Stop::Cause::late, 0, last, question_.to};
}

}  // namespace sightline::inline route
