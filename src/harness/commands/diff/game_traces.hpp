// Makes a game's trace comparable with another, or with one of ours.
#pragma once

#include <set>
#include <string>

#include "harness/trace/game_trace.hpp"

namespace sightline::inline cmd_diff {

struct CommonTraces {
  Trace before;
  Trace after;
  std::set<Report> compared;  // What both report.
  std::set<Report> left_out;  // What happens in one, and the other does not report.
};

CommonTraces common_traces(const GameTrace& before, const GameTrace& after, bool both_are_games);

}  // namespace sightline::inline cmd_diff
