// Behaviour's side of the C interface, in the direction of the game.
#pragma once

#include <optional>
#include <span>

#include "runtime/capi/handles.hpp"

namespace sightline::inline capi {

template <class Definitions>
std::optional<std::uint32_t> find_definition(const Definitions& definitions,
                                             std::string_view name) {
  for (std::uint32_t index = 0; index < definitions.size(); ++index) {
    if (definitions[index].name == name) return index;
  }
  return std::nullopt;
}

// Throws a Refusal until behaviour has been started.
BehaviorSystem& behavior_system_of(const sightline_world& world);
// Throws a Refusal unless the actor lives and is enlisted.
ActorId agent_from(sightline_actor actor, const sightline_world& world, const char* name);

// The world must outlive the registry.
BehaviorRegistry registry_of(std::span<const sightline_extension> extensions,
                             const sightline_world& world);

// Call after each tick of perception.
void step_behavior(sightline_world& world);

}  // namespace sightline::inline capi
