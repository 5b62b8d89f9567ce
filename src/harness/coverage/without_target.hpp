#pragma once

#include "harness/scenario/scenario.hpp"

namespace sightline::inline coverage {

// The scenario with the target absent from a tick on, and without its noises and blows from then.
// Its id stays taken, so that all others keep theirs. Its changes of team and light stay: a
// disguise is lost wherever it stands. For `nobody`, an absent player is added after the last
// actor.
Scenario without_target(const Scenario& scenario, ActorId target, Ticks from = {});

}  // namespace sightline::inline coverage
