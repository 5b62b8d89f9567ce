// A game's values, checked and rounded to the model's. Each function throws a Refusal.
#pragma once

#include "runtime/embedding/boundary.hpp"
#include "runtime/limits.hpp"
#include "runtime/simulation_state.hpp"

namespace sightline {

Point point_from(const sightline_vec3& at, const char* name);
Pose pose_from(const sightline_pose* pose);
Body body_from(const sightline_body& body);
Billionths loudness_from(double loudness);
Nanoseconds time_from(std::int64_t time, TickRate rate, const char* name);
std::string name_from(const char* text, const char* name);

// `nobody` unless the actor lives.
ActorId find_living(sightline_actor actor, const SimulationState& state);
ActorId actor_from(sightline_actor actor, const SimulationState& state, const char* name);
ActorId observer_from(sightline_actor actor, const SimulationState& state);

}  // namespace sightline
