#include "harness/trace/timeline.hpp"

#include <fmt/format.h>

#include "harness/trace/phrases.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {

void TimelineWriter::write_header(std::string& text) const {
  text += run_title(scenario_.file, scenario_.case_name) + '\n';
  if (!scenario_.description.empty()) text += scenario_.description + '\n';
}

void TimelineWriter::write_events(std::span<const Event> events, std::string& text) const {
  if (for_client_) return;
  for (const Event& event : events) {
    if (detail_ == Detail::states && kind_of(event) != EventKind::state) continue;
    tell(to_trace_event(event, scenario_), text);
  }
}

void TimelineWriter::write_behavior(std::span<const TraceEvent> events, std::string& text) const {
  for (const TraceEvent& event : events) tell(event, text);
}

std::optional<BehaviorScope> TimelineWriter::scope() const {
  std::optional<BehaviorScope> scope = scope_of(detail_, for_client_);
  if (scope) scope->poses = false;
  return scope;
}

void TimelineWriter::tell(const TraceEvent& event, std::string& text) const {
  const std::string more = detail_ == Detail::full ? particulars(event, scenario_.space) : "";
  text += fmt::format("{:>10}  {}{}{}\n", time_text(event.time), headline(event),
                      more.empty() ? "" : ": ", more);
}

void TimelineWriter::write_end(std::string& text) const {
  text += fmt::format("{:>10}  end, at tick {}\n",
                      time_text(scenario_.last_tick(), scenario_.tick_rate()),
                      scenario_.last_tick().count);
}

std::string run_title(const std::string& file, const std::string& case_name) {
  return case_name.empty() ? file : fmt::format("{} [{}]", file, case_name);
}

}  // namespace sightline::inline trace
