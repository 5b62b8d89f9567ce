// Turns what behaviour did on each tick of a replay into the events of a trace.
#pragma once

#include <optional>
#include <vector>

#include "harness/scenario/play/replay.hpp"
#include "harness/trace/trace.hpp"

namespace sightline::inline trace {

// Every event of it has a `behavior`.
TraceEvent to_trace_event(const BehaviorEvent& event, const Scenario& scenario);

class BehaviorRecorder {
 public:
  BehaviorRecorder(const Scenario& scenario, std::optional<BehaviorScope> scope)
      : scenario_(scenario), scope_(scope) {}

  // Call once after each tick. What happened, and then the poses that changed.
  std::vector<TraceEvent> take(Replay& replay);

 private:
  const Scenario& scenario_;
  std::optional<BehaviorScope> scope_;
  std::vector<std::optional<Pose>> poses_;  // As last written.
};

}  // namespace sightline::inline trace
