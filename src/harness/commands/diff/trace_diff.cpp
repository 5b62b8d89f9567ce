#include "harness/commands/diff/trace_diff.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline cmd_diff {
namespace {

// One duration ends on different times at different tick rates, but less than a tick apart.
bool end_together(const Trace& a, const Trace& b, Nanoseconds tolerance) {
  const Trace& earlier = a.end < b.end ? a : b;
  const Nanoseconds apart = std::max(a.end, b.end) - earlier.end;
  return apart <= tolerance || apart < earlier.rate.time({1});
}

}  // namespace

TraceDiff diff_traces(Trace& before, Trace& after, std::optional<Nanoseconds> tolerance,
                      EventKind moving) {
  const bool for_client = before.for_client || after.for_client;
  if (for_client && (tolerance || std::min(before.detail, after.detail) == Detail::states)) {
    throw InputError(fmt::format("a client view holds no changes of state, which are all that {}",
                                 tolerance ? "--tolerance compares" : "the other trace holds"));
  }
  reduce_to_common_view(before, after);
  const bool ends_differ = !end_together(before, after, tolerance.value_or(Nanoseconds{}));
  if (!tolerance) return {exact_differences(before, after), {}, ends_differ};
  const auto allowance = [&](const TraceEvent& event) {
    return event.kind == moving ? tolerance : std::nullopt;
  };
  return {drift_beyond(before, after, allowance), unmatched_near_end(before, after, allowance),
          ends_differ};
}

}  // namespace sightline::inline cmd_diff
