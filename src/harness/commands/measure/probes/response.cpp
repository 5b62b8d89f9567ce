#include "harness/commands/measure/probes/response.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "harness/commands/measure/probes/probe_scenario.hpp"

namespace sightline::inline cmd_measure {
namespace {

// Longer than from one of a stay's noises to the next.
constexpr double heard_for = 0.4;

void set_signal(Response& response, Signal signal, bool is_on, double time) {
  std::vector<Interval>& spans = response.signals[static_cast<std::size_t>(signal)];
  const bool was_on = !spans.empty() && spans.back().to == endless;
  if (is_on == was_on) return;
  if (!is_on) {
    spans.back().to = time;
  } else if (!spans.empty() && spans.back().to >= time) {
    spans.back().to = endless;
  } else {
    spans.push_back({time, endless});
  }
}

bool shows_knowledge(const TraceEvent& event) {
  return event.kind == EventKind::alert ||
         (event.kind == EventKind::state && event.to >= State::suspicious);
}

}  // namespace

bool Response::is_on(Signal signal, double time) const {
  return first_on(signal, time) == time;
}

double Response::first_on(Signal signal, double from) const {
  const auto span = std::ranges::upper_bound(of(signal), from, {}, &Interval::to);
  return span == of(signal).end() ? endless : std::max(span->from, from);
}

double Response::first_notice(double from) const {
  double first = endless;
  for (const Signal signal : every_signal) first = std::min(first, first_on(signal, from));
  return first;
}

double Response::time_to_end(Signal signal, double from) const {
  return of(signal).empty() ? 0 : std::max(0.0, of(signal).back().to - from);
}

Response response_to(const Probe& probe, const GameTrace& game) {
  const std::string watched = watched_name(probe);
  const Nanoseconds start = as_time(probe.lead_length());
  Response response;
  std::set<std::string> seeing;
  std::set<std::string> told;
  for (const TraceEvent& event : game.trace.events) {
    if (event.target != probe_target) continue;
    if (event.observer.starts_with("ally") && shows_knowledge(event)) told.insert(event.observer);
    if (event.observer != watched) continue;
    const double time = static_cast<double>((event.time - start).count) / billion;
    if (event.kind == EventKind::sight) {
      if (event.on && event.cause.empty()) {
        seeing.insert(event.sight);
      } else {
        seeing.erase(event.sight);
      }
      set_signal(response, Signal::sees, !seeing.empty(), time);
    } else if (event.kind == EventKind::state) {
      set_signal(response, Signal::aware, event.to >= State::suspicious, time);
      set_signal(response, Signal::detected, event.to == State::detected, time);
      if (event.to > event.from && !event.cause.empty()) response.has_other_cause = true;
    } else if (event.kind == EventKind::heard) {
      response.noises_heard.push_back(time);
      set_signal(response, Signal::heard, true, time);
      set_signal(response, Signal::heard, false, time + heard_for);
    } else if (report_of(event.kind) == Report::alert) {
      set_signal(response, Signal::alerted, event.kind == EventKind::alert, time);
    }
  }
  response.allies_told = told.size();
  return response;
}

}  // namespace sightline::inline cmd_measure
