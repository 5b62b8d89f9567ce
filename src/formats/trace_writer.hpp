// Events to JSON Lines. Written here because the contract fixes every byte, and crowds need speed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/trace.hpp"

namespace sightline {

// Each call appends whole lines to `text`.
class TraceWriter {
 public:
  TraceWriter(const Scenario& scenario, Detail detail);

  void write_header(std::string& text) const;
  void write_events(std::span<const Event> events, std::string& text) const;
  void write_end(std::string& text) const;

 private:
  struct Line;

  const Scenario& scenario_;
  Detail detail_;
  // As JSON strings.
  std::vector<std::string> actor_names_;
  std::vector<std::vector<std::string>> sight_names_;  // By archetype.
  std::size_t longest_line_ = 0;
};

}  // namespace sightline
