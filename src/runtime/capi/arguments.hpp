// A game's values, checked and rounded to the model's. Each function throws a Refusal.
#pragma once

#include "runtime/capi/boundary.hpp"
#include "runtime/world/limits.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline capi {

Micrometres length_from(double length, const Limits& limits, const char* name);
Point point_from(const sightline_vec3& at, const char* name);
Pose pose_from(const sightline_pose* pose);
Millidegrees angle_from(double angle, const char* name);
BodyPoint body_point_from(const sightline_body_point& point, const char* name);
Body body_from(const sightline_body& body);
Billionths factor_from(double factor, const Limits& limits, const char* name);
Volume volume_from(const sightline_volume& volume, const sightline_volume_options& options);
std::int64_t count_from(std::int64_t count, const Limits& limits, const char* name);
Nanoseconds time_from(std::int64_t time, TickRate rate, const char* name);
std::string name_from(const char* text, const char* name);
std::uint32_t object_from(std::size_t object, const Simulation& simulation);
// Its index in the policy. The level must have a navmesh if it needs one.
std::uint32_t archetype_from(std::string_view name, const Simulation& simulation);

// For an enumeration whose constants in the header are in step with ours.
template <Worded Enum>
Enum choice_from(std::int32_t constant, const char* name) {
  if (constant < 0 || constant >= std::ssize(all_words<Enum>)) {
    throw Refusal(std::string(name) + " is none of its constants");
  }
  return static_cast<Enum>(constant);
}

// `nobody` unless the actor lives.
ActorId find_living(sightline_actor actor, const SimulationState& state);
ActorId actor_from(sightline_actor actor, const SimulationState& state, const char* name);
ActorId observer_from(sightline_actor actor, const SimulationState& state);

}  // namespace sightline::inline capi
