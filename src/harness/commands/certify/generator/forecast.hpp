// What must happen in a scene. It comes from the policy's numbers alone, never from the runtime.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/commands/certify/generator/scene.hpp"
#include "runtime/policy/state.hpp"

namespace sightline::inline cmd_certify {

// Ticks on which a pair stays the same, but for a meter that keeps moving one way.
struct Stretch {
  Ticks first;
  Ticks last;
  State state = State::unknown;
  bool visible = false;
  bool alerted = false;
  std::optional<Point> last_known;  // Left out while the target is seen, and where a scene turns.
  Millipoints low;
  Millipoints high;

  friend bool operator==(const Stretch&, const Stretch&) = default;
};

struct PairForecast {
  std::string observer;
  std::string target;
  std::vector<Stretch> stretches;
  std::int64_t heard = 0;

  friend bool operator==(const PairForecast&, const PairForecast&) = default;
};

struct Reign {
  Ticks first;
  Ticks last;
  std::string primary;  // Or "none".

  friend bool operator==(const Reign&, const Reign&) = default;
};

struct Forecast {
  std::vector<PairForecast> pairs;  // Of the scene's subjects.
  std::vector<Reign> reigns;        // Of its first actor, if it checks the primary.

  friend bool operator==(const Forecast&, const Forecast&) = default;
};

// `stand_in` takes the place of the archetype of its name.
Forecast forecast(const Policy& policy, const Scene& scene, Millidegrees facing = {},
                  const Archetype* stand_in = nullptr);

// The first tick, from `from` to the scene's last, on which the first pair is in this state.
std::optional<Ticks> first_tick_in(const Policy& policy, const Scene& scene, State state,
                                   Ticks from = {});

// Whether both change the same states and the same primary on the same ticks.
bool states_agree(const Forecast& a, const Forecast& b);

}  // namespace sightline::inline cmd_certify
