// A run as text for people.
#pragma once

#include <span>
#include <string>

#include "harness/trace/trace.hpp"

namespace sightline::inline trace {

// Has the shape of TraceWriter. Each call appends whole lines to `text`.
class TimelineWriter {
 public:
  TimelineWriter(const Scenario& scenario, Detail detail, bool for_client = false)
      : scenario_(scenario), detail_(detail), for_client_(for_client) {}

  void write_header(std::string& text) const;
  void write_events(std::span<const Event> events, std::string& text) const;
  void write_behavior(std::span<const TraceEvent> events, std::string& text) const;
  // Without poses: a line for each step would hide the story.
  std::optional<BehaviorScope> scope() const;
  void write_end(std::string& text) const;

 private:
  void tell(const TraceEvent& event, std::string& text) const;

  const Scenario& scenario_;
  Detail detail_;
  bool for_client_;
};

// "a.yaml", or "a.yaml [case]".
std::string run_title(const std::string& file, const std::string& case_name);

}  // namespace sightline::inline trace
