#include "harness/commands/diff/game_traces.hpp"

#include <algorithm>
#include <cstdlib>

#include "harness/game/game_comparison.hpp"

namespace sightline::inline cmd_diff {

CommonTraces common_traces(const GameTrace& before, const GameTrace& after, bool both_are_games) {
  // The model has no words of its own for a state, and gives no causes.
  CommonTraces common{both_are_games ? whole_trace(before) : before.trace,
                      both_are_games ? whole_trace(after) : after.trace};
  for (const Report report : before.reports) {
    if (after.reports.contains(report)) common.compared.insert(report);
  }
  const auto names_sights = [](const Trace& trace) {
    return std::ranges::any_of(trace.events,
                               [](const auto& event) { return !event.sight.empty(); });
  };
  const bool both_name_sights = names_sights(common.before) && names_sights(common.after);
  for (Trace* trace : {&common.before, &common.after}) {
    std::erase_if(trace->events, [&](const TraceEvent& event) {
      if (common.compared.contains(report_of(event.kind))) return false;
      common.left_out.insert(report_of(event.kind));
      return true;
    });
    if (!both_name_sights && names_sights(*trace)) trace->events = as_any_sight(trace->events);
    sort_noises(*trace);
    trace->behavior.clear();
    trace->detail = Detail::full;
    // A game prints its times as it likes.
    for (TraceEvent& event : trace->events)
      event.time = milliseconds(divide_nearest(event.time.count, million));
  }
  // A game ends on its last frame, which may lie a second past the scenario's end.
  if (std::abs((common.before.end - common.after.end).count) <= billion)
    common.before.end = common.after.end = std::min(common.before.end, common.after.end);
  return common;
}

}  // namespace sightline::inline cmd_diff
