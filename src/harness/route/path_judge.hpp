// Says quickly whether a variation of a route is as good. A route that nobody notices must stay so.
#pragma once

#include <optional>
#include <vector>

#include "harness/route/stepper.hpp"

namespace sightline::inline route {

class PathJudge {
 public:
  // The scenario and the question must outlive it. With `replays`, it never trusts a recording.
  PathJudge(const Scenario& scenario, const RouteQuestion& question, const TimedPath& found,
            bool replays = false);

  std::optional<Stop> stop_of(const TimedPath& path);
  // For many tries that mostly fail: it may refuse a path that would pass.
  bool passes(const TimedPath& path);
  std::optional<Stop> replayed_stop(const TimedPath& path) const;

  bool needs_replays() const { return needs_replays_; }
  void distrust_recording() { needs_replays_ = true; }

 private:
  std::optional<Stop> recorded_stop(const TimedPath& path);
  std::optional<Stop> late_stop(const TimedPath& path) const;

  const Scenario& scenario_;
  const RouteQuestion& question_;
  Forbidden forbidden_;
  bool needs_replays_;
  CastRecording cast_;
  Stepper stepper_;
  // The steps that the last path got through, and the progress before each and after the last.
  std::vector<PathStep> taken_;
  std::vector<Progress> progress_;
};

}  // namespace sightline::inline route
