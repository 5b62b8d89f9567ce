// The threat that an NPC feels from being watched, from 0 to 1.
#pragma once

#include <algorithm>
#include <optional>

#include "runtime/behavior/body/terrain.hpp"

namespace sightline::inline behavior {

struct ThreatSettings {
  Nanodegrees angle = degrees(45);
  Billionths gain{billion};
  Billionths decay{billion / 2};
  Billionths threshold{billion / 10 * 6};
};

void visit_keys(Is<ThreatSettings> auto& threat, auto&& visit) {
  constexpr Limits per_second{0, thousand * billion};
  visit(Key{"angle", "It is watched within this angle of the target's facing.", half_circle},
        threat.angle);
  visit(Key{"gain", "Threat gained in a second of being watched.", per_second}, threat.gain);
  visit(Key{"decay", "Threat lost in a second of not being watched.", per_second}, threat.decay);
  visit(Key{"threshold", "From this value on it is threatened.", {1, billion}}, threat.threshold);
}

struct ThreatState {
  std::int64_t scaled = 0;  // Billionths times the tick rate, in which a tick's change is whole.

  friend bool operator==(const ThreatState&, const ThreatState&) = default;
};

constexpr Billionths threat_level(ThreatState state, TickRate rate) {
  return {state.scaled / rate.per_second};
}

constexpr bool is_threatened(const ThreatSettings& settings, Billionths level) {
  return level >= settings.threshold;
}

// The amount may be negative.
constexpr void add_threat(ThreatState& state, Billionths amount, TickRate rate) {
  state.scaled = std::clamp<std::int64_t>(state.scaled + amount.count * rate.per_second, 0,
                                          billion * rate.per_second);
}

// How far `feet` lie off the facing of `watcher`, in the XZ plane.
inline Nanodegrees angle_off_facing(const Pose& watcher, Point feet) {
  const Millidegrees off = turn_between(watcher.facing, bearing_to(watcher.feet, feet));
  return to_nanodegrees(std::max(off, -off));
}

// `target` is its pose as last seen, and absent unless it is seen now.
inline void step_threat(const ThreatSettings& settings, ThreatState& state,
                        const std::optional<Pose>& target, Point feet, TickRate rate) {
  const bool watched = target && angle_off_facing(*target, feet) <= settings.angle;
  state.scaled += watched ? settings.gain.count : -settings.decay.count;
  add_threat(state, {}, rate);
}

}  // namespace sightline::inline behavior
