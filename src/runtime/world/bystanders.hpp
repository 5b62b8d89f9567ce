#pragma once

#include <span>
#include <vector>

#include "runtime/world/tick_context.hpp"

namespace sightline::inline world {

// Those whose bodies may block this sight of the observer. They are kept in `found`.
std::span<const Bystander> find_bystanders(ActorId observer, const Sight& sight,
                                           const TickContext& context,
                                           std::vector<Bystander>& found);

}  // namespace sightline::inline world
