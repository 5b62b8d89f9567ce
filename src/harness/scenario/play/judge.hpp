// Holds a run against its scenario's expectations, tick by tick.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/scenario/play/judge_behavior.hpp"

namespace sightline::inline scenario {

// Checks `state`, `never` and `at_least` on one tick.
Finding check_state(const Expectation& wanted, State state);

// Checks `becomes`, `changes` and `sequence` on the states that were entered in the span.
Finding check_entered(const Expectation& wanted, const std::vector<State>& entered);

struct UnmetExpectation {
  const Expectation* expectation;
  std::optional<Ticks> tick;  // The first on which it fails; absent for a check on the whole span.
  std::string wanted;
  std::string happened;
  std::optional<State> state;  // If it is the state that is wrong.
};

// Drops those of a line about any observer, if one of them meets it.
void drop_met_lines(std::vector<UnmetExpectation>& unmet);

class Judge {
 public:
  // Call before the first tick.
  Judge(const Scenario& scenario, Replay& replay);

  // Call after each tick.
  void observe(Ticks tick);

  // Call after the last tick. At most one for each expectation, in the scenario's order.
  std::vector<UnmetExpectation> unmet() const;

 private:
  struct Tally {
    std::optional<UnmetExpectation> unmet;
    std::vector<State> entered;
    std::int64_t heard = 0;
    BehaviorTally behavior;
  };

  const Scenario& scenario_;
  Replay& replay_;
  std::vector<Tally> tallies_;  // For each expectation.
};

}  // namespace sightline::inline scenario
