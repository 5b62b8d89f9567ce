#include <set>

#include "harness/commands/report/recording/action_recorder.hpp"
#include "harness/commands/report/recording/playbacks.hpp"

namespace sightline::inline cmd_report {

Ticks tick_in(const Scenario& scenario, const TraceEvent& event, TickRate trace_rate) {
  const TickRate rate = scenario.tick_rate();
  return std::min(scenario.last_tick(),
                  trace_rate == rate ? event.tick : rate.ticks_up(event.time));
}

RecordedPlayback record_trace(const Trace& trace, bool tells_states, bool tells_sight,
                              const Scenario& scenario, const Excerpt& excerpt) {
  std::vector<PairChannels> pairs(excerpt.pairs.size());
  std::vector<std::set<std::string>> seeing(pairs.size());
  for (PairChannels& pair : pairs) {
    if (tells_states) pair.state.note(excerpt.first, word(State::unknown));
    if (tells_sight) pair.seen.note(excerpt.first, false);
  }
  for (const TraceEvent& event : trace.events) {
    const Ticks tick = std::max(excerpt.first, tick_in(scenario, event, trace.rate));
    const auto place = excerpt.place_of(actors_of(event, scenario));
    if (!place || tick > excerpt.last) continue;
    PairChannels& pair = pairs[*place];
    if (event.kind == EventKind::state) {
      pair.state.note(tick, word(event.to));
      pair.known.note(tick, json_last_known(event.at, event.sense));
    } else if (event.kind == EventKind::sight) {
      std::set<std::string>& sights = seeing[*place];
      sights.erase(event.sight);
      if (event.on) sights.insert(event.sight);
      pair.seen.note(tick, !sights.empty());
    }
  }
  ActionRecorder actions(scenario, excerpt);
  for (const TraceEvent& event : trace.behavior)
    actions.add(event, tick_in(scenario, event, trace.rate));
  return {.pairs = json_array(pairs, &PairChannels::json), .behavior = actions.json()};
}

}  // namespace sightline::inline cmd_report
