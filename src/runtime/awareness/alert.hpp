#pragma once

#include <cstdint>

#include "runtime/core/actor_id.hpp"
#include "runtime/senses/stimulus.hpp"

namespace sightline::inline awareness {

struct Alert {
  ActorId target = nobody;
  ActorId origin = nobody;  // Who made the observation.
  ActorId sender = nobody;
  Evidence observation;
  Ticks expires;
  std::int32_t hops = 1;  // Travelled, once it has arrived.
  std::int32_t hops_left = 0;
};

}  // namespace sightline::inline awareness
