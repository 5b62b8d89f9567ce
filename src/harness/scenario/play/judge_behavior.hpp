// Holds what an actor does, and where it stands, against an expectation.
#pragma once

#include <string>
#include <vector>

#include "harness/scenario/play/replay.hpp"

namespace sightline::inline scenario {

struct Mismatch {
  std::string wanted;
  std::string happened;
  std::optional<State> state;  // If it is the state that is wrong.
};
using Finding = std::optional<Mismatch>;

// "0.001 m" or "0.1 cm": with every digit, since a margin may be under a millimetre.
std::string margin_text(Micrometres margin, Space space);

// What the actor has done so far in the span.
struct BehaviorTally {
  std::vector<ModeChanged> modes;
  std::vector<std::string> actions;
  std::int64_t hits = 0;
  bool was_stuck = false;
};

// Call after each tick of the span.
Finding observe_behavior(const Expectation& wanted, const Scenario& scenario, Replay& replay,
                         BehaviorTally& tally);

Finding check_behavior_span(const BehaviorChecks& wanted, const BehaviorTally& tally);

}  // namespace sightline::inline scenario
