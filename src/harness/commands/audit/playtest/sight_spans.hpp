// What a log vouches for between its rows, which may come at a steady rate or only on change.
#pragma once

#include "harness/commands/audit/playtest/playtest.hpp"

namespace sightline::inline cmd_audit {

// How far apart a pair's rows come while it has nothing new to tell.
struct RowPeriod {
  Nanoseconds length;      // 0 if they come only on change.
  bool is_steady = false;  // Then a longer silence is a pause, or the observer is gone.

  bool is_silence(Nanoseconds gap) const { return is_steady && gap > length * 3; }
};

RowPeriod row_period(const Playtest& playtest, const PlaytestPair& pair);

// 0 unless the actor's poses come at a steady rate.
Nanoseconds pose_period(const PlaytestActor& actor);

// Both ends are included.
struct LoggedSpan {
  Nanoseconds from;
  Nanoseconds to;
};

// While the observer surely saw with its own eyes; or else, while it surely did not see.
std::vector<LoggedSpan> sight_spans(const Playtest& playtest, const PlaytestPair& pair, bool sees);

// The row that holds at this time, or else the first.
const SenseRow& row_at(const PlaytestPair& pair, Nanoseconds time);

}  // namespace sightline::inline cmd_audit
