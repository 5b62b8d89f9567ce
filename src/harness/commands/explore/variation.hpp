// Other ways in which a scenario might have gone.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/scenario/play/replay.hpp"
#include "runtime/core/random.hpp"

namespace sightline::inline cmd_explore {

// A run of the exploration is a scenario with `poses: tick`, or with `poses: frame` and one rate.
ReplayOptions replay_options_of(const Scenario& run);

class Variations {
 public:
  // `tail` is how long a run should sometimes go on after the last move. The scenario must outlive
  // this. Throws an InputError if it has neither a pair nor behaviour.
  Variations(const Scenario& scenario, Nanoseconds tail);

  Scenario vary(std::uint64_t seed) const;

 private:
  std::vector<ActorId> targets_of(ActorId observer) const;
  void vary_encounter(Scenario& run, Random& random) const;

  const Scenario& scenario_;
  Scenario played_;  // With the paths that its NPCs took.
  Nanoseconds tail_;
  std::vector<ActorId> observers_;  // Those with a target.
};

}  // namespace sightline::inline cmd_explore
