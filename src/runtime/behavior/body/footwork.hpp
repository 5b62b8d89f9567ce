// Movement in a fight: keeping distance, flanking, strafing and keeping clear of others.
#pragma once

#include <optional>
#include <span>

#include "runtime/behavior/body/movement.hpp"
#include "runtime/core/random.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline behavior {

struct StrafeSettings {
  Micrometres radius = metres(3);
  Nanoseconds duration = seconds(3);
  Nanoseconds cooldown = seconds(2);
  Billionths pace{billion / 2};
};

// The defaults are the attacker's.
struct FootworkSettings {
  Micrometres min_distance = metres(2);
  Micrometres max_distance = metres(4);
  bool approaches = true;
  Micrometres direct_within = metres(6);
  Nanodegrees flank;
  Micrometres avoid = metres(1);
  StrafeSettings strafe;
};

enum class FootworkPreset : std::uint8_t { attacker, waiter, flanker, coward };
constexpr auto words_of(FootworkPreset) {
  return std::array<std::string_view, 4>{"attacker", "waiter", "flanker", "coward"};
}

struct FootworkPresets {
  FootworkPresets();
  const FootworkSettings& operator[](FootworkPreset preset) const;

  FootworkSettings attacker;
  FootworkSettings waiter;
  FootworkSettings flanker;
  FootworkSettings coward;
};

void visit_keys(Is<StrafeSettings> auto& strafe, auto&& visit) {
  visit(
      Key{"radius", "Of the circle round the target; held within the distances kept.", body_reach},
      strafe.radius);
  visit(Key{"duration", "How long a strafe lasts; 0 for none.", any_span}, strafe.duration);
  visit(Key{"cooldown", "The pause between strafes.", any_span}, strafe.cooldown);
  visit(Key{"pace", "The part of its speed at which it strafes.", {0, billion}}, strafe.pace);
}

void visit_keys(Is<FootworkSettings> auto& footwork, auto&& visit) {
  visit(Key{"min_distance", "Nearer than this, it backs away.", body_reach}, footwork.min_distance);
  visit(
      Key{"max_distance", "Further than this, it closes in; not below `min_distance`.", body_reach},
      footwork.max_distance);
  visit(Key{"approaches", "Whether it closes in at all."}, footwork.approaches);
  visit(Key{"direct_within", "Within this it steers without a route, and faces the target.",
            body_reach},
        footwork.direct_within);
  visit(Key{"flank", "It circles until it is this far off the target's facing.", half_circle},
        footwork.flank);
  visit(Key{"avoid", "It steps away from friends who are nearer than this.", body_reach},
        footwork.avoid);
  visit(Key{"strafe", "How it circles the target."}, footwork.strafe);
}

void visit_keys(Is<FootworkPresets> auto& presets, auto&& visit) {
  visit(Key{"attacker", "Stays close and strafes."}, presets.attacker);
  visit(Key{"waiter", "Circles further out."}, presets.waiter);
  visit(Key{"flanker", "Works round to the target's side."}, presets.flanker);
  visit(Key{"coward", "Keeps away."}, presets.coward);
}

struct FootworkState {
  Ticks strafe_ends;
  Ticks next_strafe;
  bool to_its_right = false;
  bool was_threatened = false;

  friend bool operator==(const FootworkState&, const FootworkState&) = default;
};

// What the fighter believes.
struct FightOrder {
  Point target;
  std::optional<Millidegrees> target_facing;  // Without it there is no flank to go to.
  MicrometresPerSecond speed;
  bool threatened = false;         // The strafe flips on the tick on which this becomes true.
  std::span<const Point> friends;  // At least those within `avoid`, in any order; not itself.
};

// Moves `pose` for one tick. `arrived`: it is at its distance. `blocked`: it cannot get there.
WalkStatus step_in_fight(const FootworkSettings& settings, const MovementSettings& movement,
                         FootworkState& state, MoveState& move, Pose& pose, const FightOrder& order,
                         Terrain& terrain, Random& random, Moment now);

}  // namespace sightline::inline behavior
