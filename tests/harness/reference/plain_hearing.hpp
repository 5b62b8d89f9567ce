// What one listener makes of one noise.
#pragma once

#include <optional>

#include "harness/reference/plain_stage.hpp"
#include "runtime/awareness/event.hpp"

namespace sightline::plain {

struct Hearing {
  const Ring* ring = nullptr;
  NoiseHeard noise;
};

std::optional<Hearing> hear(const TickContext& stage, ActorId listener, State alertness,
                            const RepeatedNoise& noise);

}  // namespace sightline::plain
