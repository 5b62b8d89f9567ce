// All that a decision may know. Nothing here leads to the senses or to another actor's true pose.
#pragma once

#include <optional>
#include <span>

#include "runtime/behavior/event.hpp"
#include "runtime/behavior/names.hpp"
#include "runtime/core/tick_rate.hpp"
#include "runtime/policy/state.hpp"

namespace sightline::inline behavior {

// What an NPC believes of a target that is suspicious, lost or detected, or that moves its meter.
struct TargetBelief {
  ActorId target = nobody;
  State state = State::unknown;
  Ticks entered;  // The tick of the last change of state.
  Millipoints meter;
  bool seen = false;
  std::optional<Point> last_known;  // From suspicious on.
  Ticks age;                        // Of the last known position.
  bool touched = false;             // That position came by touch, within the last second.
};

// What could be told of a target by looking at it, when it was last seen.
struct TargetObservation {
  ActorId target = nobody;
  Pose pose;
  Billionths health;
  Tags tags;
};

struct Knowledge {
  std::span<const TargetBelief> beliefs;  // By target.
  std::span<const ActorId> forgotten;     // Sorted. Those that have no belief left.
  std::span<const ActorId> named;         // Who bears each of BehaviorLibrary::actors, or nobody.
  const TargetBelief* target = nullptr;   // The primary target. It has a last known position.
  const TargetObservation* observed = nullptr;  // Of the primary target, while it is seen.
  std::uint64_t stimulus_version = 0;
};

struct DecisionContext {
  Ticks now;
  TickRate rate;
  ActorId actor = nobody;
  Pose pose;
  Knowledge knows;
  // To the primary target's last known position; 0 without one.
  Millimetres distance;
  Millidegrees angle;  // Seen from above.
  bool line_of_sight = false;
  Billionths health;  // A share of the whole.
  Billionths stamina;
  MillimetresPerSecond speed;
  Billionths aggression;
  Billionths threat;
  CombatRole role = CombatRole::none;
  bool group_flees = false;
  Tags tags;
  Tags world_tags;
  std::int64_t window = 0;  // Score jitter is the same all through a window.
};

}  // namespace sightline::inline behavior
