// What a scenario changes at set times, other than poses.
#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "core/actor_id.hpp"
#include "policy/policy.hpp"

namespace sightline {

struct TimeSpan {
  Nanoseconds from;
  Nanoseconds to;  // Not included.

  friend bool operator==(TimeSpan, TimeSpan) = default;
};
using TimeSpans = std::vector<TimeSpan>;

inline constexpr TimeSpan always{{}, never};

inline bool is_always(const TimeSpans& spans) {
  return spans.size() == 1 && spans.front() == always;
}

inline bool covers(const TimeSpans& spans, Ticks tick, TickRate rate) {
  return std::any_of(spans.begin(), spans.end(), [&](TimeSpan span) {
    return rate.ticks_up(span.from) <= tick && tick < rate.ticks_up(span.to);
  });
}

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

}  // namespace sightline
