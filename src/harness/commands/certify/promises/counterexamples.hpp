// Tries small scenarios on the runtime, until one breaks a requirement within its bounds.
#pragma once

#include "harness/commands/certify/promises/encounter.hpp"
#include "harness/level/level_cache.hpp"
#include "harness/trace/requirements/worst_case.hpp"

namespace sightline::inline cmd_certify {

// It expects what was promised, and so fails. It is for writing: its level is not loaded.
std::optional<Scenario> find_counterexample(const Policy& policy, const Archetype& archetype,
                                            const Requirement& requirement);

class CounterexampleSearch {
 public:
  CounterexampleSearch(const Policy& policy, const Requirement& requirement)
      : requirement_(requirement), worst_(policy, requirement.bounds) {}

  const Requirement& requirement() const { return requirement_; }
  const WorstCases& worst() const { return worst_; }
  std::optional<Scenario>& found() { return found_; }

  // Whether it breaks the requirement by this tick.
  bool breaks(const Encounter& encounter, Ticks last);
  // From `from` on, within a few minutes.
  std::optional<Ticks> first_detection(const Encounter& encounter, Ticks from);

 private:
  std::optional<Scenario> load(const std::optional<Scenario>& draft);

  const Requirement& requirement_;
  WorstCases worst_;
  LevelCache levels_;
  Ticks ticks_left_ = Encounter::longest * 10;
  std::optional<Scenario> found_;
};

// Each varies an empty encounter, and stops at the first that breaks the requirement.
bool try_ambushes(CounterexampleSearch& search, const Encounter& empty);
bool try_cover(CounterexampleSearch& search, const Encounter& empty);
bool try_long_unrest(CounterexampleSearch& search, const Encounter& empty);
bool try_far_alerts(CounterexampleSearch& search, const Encounter& empty);

}  // namespace sightline::inline cmd_certify
