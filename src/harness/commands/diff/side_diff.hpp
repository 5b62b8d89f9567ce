// Compares two sides entry by entry.
#pragma once

#include <vector>

#include "harness/commands/diff/diff_side.hpp"
#include "harness/commands/diff/trace_comparison.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline cmd_diff {

struct EntryDiff {
  CiResult result;
  std::vector<Gap> gaps;
};

// One for each entry of either side, in the order of their paths. What cannot be read is that
// entry's bad input, and stops no other.
std::vector<EntryDiff> diff_sides(const DiffSide& before, const DiffSide& after,
                                  const DiffOptions& options, Workers& jobs);

// For a scenario that only a game can play, and of which it has no golden.
inline constexpr std::string_view unplayed_gap = "unplayed";

}  // namespace sightline::inline cmd_diff
