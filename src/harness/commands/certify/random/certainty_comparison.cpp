// The comparison of what is certain.
#include <algorithm>
#include <set>
#include <tuple>

#include "harness/commands/certify/random/certainty.hpp"

namespace sightline::inline cmd_certify {
namespace {

bool is_flip(const TraceEvent& event) {
  return event.kind == EventKind::sight || event.kind == EventKind::touch;
}

// What a flip, or a change of primary, is of.
using Verdict = std::tuple<std::string, std::string, EventKind, std::string>;

Verdict verdict_of(const TraceEvent& flip) {
  return {flip.observer, flip.kind == EventKind::primary ? "" : flip.target, flip.kind, flip.sight};
}

}  // namespace

Trace without_measurements(Trace trace) {
  for (TraceEvent& event : trace.events) {
    event.distance.reset();
    event.angle.reset();
    event.meter.reset();
    // Whether it has been noticed before may have been decided on an edge.
    if (event.from == State::forgotten) event.from = State::unknown;
  }
  return trace;
}

// A long frame may step over them.
void Certainty::doubt_glimpses(const Trace& reference) {
  std::map<Verdict, const TraceEvent*> last_flip;
  for (const TraceEvent& event : reference.events) {
    if (!is_flip(event)) continue;
    const TraceEvent* last = std::exchange(last_flip[verdict_of(event)], &event);
    if (last != nullptr && event.time - last->time <= tolerance_) doubt(*last);
  }
}

Trace Certainty::certain_part(Trace trace) const {
  std::erase_if(trace.events, [&](const TraceEvent& event) {
    const Moment* moment = find(event);
    return moment != nullptr && moment->has_doubt;
  });
  for (TraceEvent& event : trace.events) {
    const Moment* moment = find(event);
    if (moment == nullptr || !moment->has_doubtful_values) continue;
    event.why.reset();
    event.at.reset();
    event.sense.reset();
    event.observed.reset();
    event.expires.reset();
    event.hops.reset();
    event.sender.clear();
  }
  return trace;
}

// Frames can show a verdict going to and fro where ticks of any phase show one change.
Trace Certainty::without_flicker(const Trace& wanted, const Trace& game) const {
  std::map<Verdict, const TraceEvent*> last_extra;
  std::set<const TraceEvent*> flicker;
  const Allowance allowed = [&](const TraceEvent& event) { return allowance(event); };
  for (const auto& [before, after] : line_up_all(wanted, game, allowed)) {
    if (before != nullptr) continue;
    const Moment* moment = find(*after);
    const bool is_near_a_change = is_flip(*after) && moment != nullptr && moment->is_busy;
    if (!is_near_a_change && after->kind != EventKind::primary) continue;
    const TraceEvent*& last = last_extra[verdict_of(*after)];
    if (last != nullptr && after->time - last->time <= tolerance_) flicker.insert({last, after});
    last = after;
  }
  Trace steady{.rate = game.rate, .end = game.end};
  for (const TraceEvent& event : game.events) {
    if (!flicker.contains(&event)) steady.events.push_back(event);
  }
  return steady;
}

Comparison Certainty::compare(const Trace& wanted, const Trace& game) const {
  const Trace certain = certain_part(wanted);
  return compare_traces(
      certain, without_flicker(certain, certain_part(game)), scenario_,
      [&](const TraceEvent& event) { return allowance(event); }, Particulars::compared);
}

Nanoseconds Certainty::allowance(const TraceEvent& event) const {
  const Moment* moment = find(event);
  if (moment == nullptr) return tolerance_;
  return tolerance_ +
         scenario_.tick_rate().time_up({moment->spread[static_cast<std::size_t>(event.kind)]});
}

}  // namespace sightline::inline cmd_certify
