// How much shorter or longer each wait of a route may be. All that follows moves with it.
#pragma once

#include <optional>
#include <vector>

#include "harness/route/path_judge.hpp"

namespace sightline::inline route {

// The path passes with each whole number of ticks up to `ticks`.
struct SlackSide {
  Ticks ticks;
  std::optional<Stop> limit;  // At one more. Absent if the wait is over, or no more were tried.
};

struct WaitSlack {
  std::size_t step = 0;  // The wait; or the first step, if that is a move, for a later start.
  Nanoseconds taking;
  SlackSide shorter;
  SlackSide longer;
};

// The path with the wait at this step changed, added before it, or taken out.
TimedPath with_longer_wait(TimedPath path, std::size_t step, Nanoseconds more);

WaitSlack slack_of(const TimedPath& path, std::size_t step, Nanoseconds most, TickRate rate,
                   PathJudge& judge);

// Of the start and each wait. Both ends of each have been replayed.
std::vector<WaitSlack> slack_of_waits(const TimedPath& path, TickRate rate, PathJudge& judge);

}  // namespace sightline::inline route
