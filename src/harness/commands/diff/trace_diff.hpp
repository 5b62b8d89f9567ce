// What `sightline diff` compares.
#pragma once

#include <optional>
#include <vector>

#include "harness/trace/difference.hpp"

namespace sightline::inline cmd_diff {

struct TraceDiff {
  std::vector<Difference> differences;
  // Changes of state without a match, which the tolerance may have moved past the other's end.
  std::vector<Difference> not_checked;
  bool ends_differ = false;
};

// With a tolerance, only events of the kind `moving` count. Both traces are cut down to what they
// can have in common, and the result points into them.
TraceDiff diff_traces(Trace& before, Trace& after, std::optional<Nanoseconds> tolerance,
                      EventKind moving = EventKind::state);

}  // namespace sightline::inline cmd_diff
