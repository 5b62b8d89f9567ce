// One play of a scenario by a game: what it told, and the frames that it was given.
#pragma once

#include <vector>

#include "harness/trace/game_trace.hpp"

namespace sightline::inline game {

class PlayedRate {
 public:
  // `delay` is that of a scenario from `started_later`; it is taken off all times.
  PlayedRate(const Scenario& scenario, FrameRate rate, const GameTrace& game,
             Nanoseconds delay = {});

  FrameRate rate() const { return rate_; }
  const Trace& trace() const { return trace_; }
  bool reports(Report report) const { return reports_.contains(report); }

  // The summed length of the `count` longest frames that reach into this time.
  Nanoseconds longest_frames(std::size_t count, Nanoseconds from, Nanoseconds to) const;

 private:
  FrameRate rate_;
  Trace trace_;
  std::set<Report> reports_;
  std::vector<Nanoseconds> frames_;
};

// The same scene, while the game's own clocks run ahead of it. Until it starts, the teams wait far
// apart. It lasts no longer, so its end is cut off.
Scenario started_later(Scenario scenario, Nanoseconds delay);

// Whole frames, chosen to fall at well spread phases of any sampling period from 0.1 s to 1 s.
std::vector<Nanoseconds> probing_delays(FrameRate rate);

// The steady one nearest to 60, or else the first.
FrameRate usual_rate(const std::vector<FrameRate>& rates);

}  // namespace sightline::inline game
