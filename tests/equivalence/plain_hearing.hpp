// What one listener makes of one noise.
#pragma once

#include <optional>

#include "awareness/event.hpp"
#include "equivalence/plain_stage.hpp"

namespace sightline::plain {

struct Hearing {
  const Ring* ring = nullptr;
  NoiseHeard noise;
};

std::optional<Hearing> hear(const Stage& stage, ActorId listener, State alertness,
                            const RepeatedNoise& noise);

}  // namespace sightline::plain
