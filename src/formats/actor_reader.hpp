#pragma once

#include <vector>

#include "formats/field.hpp"
#include "scenario/scenario.hpp"

namespace sightline {

// A scenario's `actors`, sorted by name, with relative placements worked out.
std::vector<Actor> read_actors(const Field& field, const Policy& policy);

// The actor that a field names, among actors sorted by name.
ActorId read_actor_name(const Field& field, const std::vector<Actor>& actors);

}  // namespace sightline
