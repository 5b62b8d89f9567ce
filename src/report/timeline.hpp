// A run as text for people.
#pragma once

#include <span>
#include <string>

#include "scenario/scenario.hpp"

namespace sightline {

// Has the shape of TraceWriter. Each call appends whole lines to `text`.
class TimelineWriter {
 public:
  TimelineWriter(const Scenario& scenario, Detail detail) : scenario_(scenario), detail_(detail) {}

  void write_header(std::string& text) const;
  void write_events(std::span<const Event> events, std::string& text) const;
  void write_end(std::string& text) const;

 private:
  const Scenario& scenario_;
  Detail detail_;
};

// "a.yaml", or "a.yaml [case]".
std::string run_title(const std::string& file, const std::string& case_name);

}  // namespace sightline
