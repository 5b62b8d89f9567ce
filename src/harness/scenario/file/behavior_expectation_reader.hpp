// Reads the checks of an expectation that are about what an actor does and where it stands.
#pragma once

#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

inline constexpr std::array<std::string_view, 14> behavior_checks{
    "mode",       "action", "role",  "health", "threat",  "at",   "distance",
    "off_facing", "enters", "modes", "starts", "actions", "hits", "stuck"};

// The actor that the checks are about, where the expectation names none.
ActorId only_acting_actor(const Field& field, const Scenario& scenario);

// `other` is the expectation's target, or nobody.
BehaviorChecks read_behavior(const Field& field, const Scenario& scenario, ActorId actor,
                             ActorId other);

}  // namespace sightline::inline scenario
