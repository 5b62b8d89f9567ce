// Events to JSON Lines. Written here because the contract fixes every byte, and crowds need speed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/trace/trace.hpp"

namespace sightline::inline trace {

// Each call appends whole lines to `text`.
class TraceWriter {
 public:
  TraceWriter(const Scenario& scenario, Detail detail, bool for_client = false);

  void write_header(std::string& text) const;
  void write_events(std::span<const Event> events, std::string& text) const;
  // A tick's behaviour follows its other events. It comes from a recorder with this `scope`.
  void write_behavior(std::span<const TraceEvent> events, std::string& text) const;
  std::optional<BehaviorScope> scope() const { return scope_of(detail_, for_client_); }
  void write_end(std::string& text) const;

 private:
  struct Line;

  const Scenario& scenario_;
  Detail detail_;
  bool for_client_;
  // As JSON strings.
  std::vector<std::string> actor_names_;
  std::vector<std::vector<std::string>> sight_names_;  // By archetype.
  std::size_t longest_line_ = 0;
};

}  // namespace sightline::inline trace
