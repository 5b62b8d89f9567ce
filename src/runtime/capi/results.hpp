// The model's values, as a game receives them.
#pragma once

#include "runtime/world/simulation.hpp"
#include "sightline/sightline.h"

namespace sightline::inline capi {

constexpr double from_thousandths(std::int64_t count) {
  return static_cast<double>(count) / thousand;
}

sightline_vec3 to_game(Point at);
sightline_actor to_game(ActorId actor, const SimulationState& state);
sightline_event to_game(const Event& event, const Simulation& simulation);
sightline_pair to_game(const Pair& pair, const AwarenessRules& rules, Ticks last_tick);

}  // namespace sightline::inline capi
