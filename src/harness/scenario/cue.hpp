// What a scenario changes at set times, other than poses.
#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "harness/level/time_spans.hpp"
#include "runtime/core/actor_id.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline scenario {

struct SetStance {
  StanceId stance = 0;
};
struct SetLight {
  Billionths light;
};
struct SetTeam {
  std::string team;
};
struct Forget {
  ActorId target = nobody;  // Nobody: all of them.
};

// One change of a scenario's `script`. An actor's own `stance` and `light` are cues at time 0.
struct Cue {
  Nanoseconds time;
  ActorId actor = nobody;  // Nobody for an attitude.
  std::variant<SetStance, SetLight, SetTeam, Forget, AttitudeRule> change;
};

// A text that is equal for two cues if they set the same thing.
std::string setting_of(const Cue& cue);

}  // namespace sightline::inline scenario
