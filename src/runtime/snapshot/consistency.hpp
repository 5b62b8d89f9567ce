#pragma once

#include "runtime/behavior/state.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline snapshot {

// Throws an InputError unless the state's values, each in its own range already, agree with each
// other and with the simulation's policy and level in every way that a tick relies on.
void check_consistency(const SimulationState& state, const std::vector<ObserverState>& observers,
                       const Simulation& simulation);
// The same for behaviour, beside a state that has passed.
void check_consistency(const BehaviorSystemState& behavior_system, const SimulationState& state,
                       const Simulation& simulation);

}  // namespace sightline::inline snapshot
