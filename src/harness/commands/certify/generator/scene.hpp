// A generated scenario before it becomes text. Observers and walls stand still; only targets move.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "runtime/core/point.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline cmd_certify {

// A place, told from the origin, where the scene's first actor stands.
struct Spot {
  Micrometres distance;
  Millidegrees bearing;
  Point shift;
};

struct Waypoint {
  Ticks tick;
  Spot spot;
  bool jump = true;
};

struct Player {
  std::string name;
  const Archetype* archetype = nullptr;
  std::string team;
  std::vector<BodyPoint> points;  // Empty: those of its archetype, or of the default body.
  std::vector<Waypoint> path{{}};
  Millidegrees facing;
  Millidegrees pitch;
  bool is_subject = false;  // What observers make of it is checked.
  // One that its archetype lacks has the eye and the points that it has when standing.
  std::string stance{standing_stance};
  Billionths light = factor_one;
  Ticks disabled_from = never_ticks;

  // In its stance, with every point listed. `kind` is its archetype, or one that stands in for it.
  Body body(const Archetype* kind) const;
  // Waypoints come in the order of time; one on the same tick replaces the last.
  void jump(Ticks tick, const Spot& spot);
  // The time that the file gives a waypoint: whole milliseconds, unless that would alter a speed.
  Nanoseconds time_of(const Waypoint& waypoint, TickRate rate) const;
};

struct Wall {
  std::string name;
  Point min;
  Point max;
  std::string layer = "default";
  Billionths muffle = factor_one;
};

struct SceneNoise {
  std::string source;
  Ticks tick;
  Point at;
  Billionths loudness{billion};
  std::int64_t count = 1;  // On this one tick, which must not be tick 0 if there are several.
  std::string kind;
};

struct PendingHit {
  std::string source;
  Ticks tick;
  std::string victim;
  bool hidden = false;
};

struct Scene {
  std::string topic;
  std::string description;
  Ticks last_tick;
  std::deque<Player> players;  // The first is the observer under test.
  std::vector<Wall> walls;
  std::vector<SceneNoise> noises;
  std::vector<PendingHit> blows;
  // One case for each. Bearings then turn with the first actor, and shifts must be 0.
  std::vector<Millidegrees> facings;
  bool checks_primary = false;
  // A band tells only a steady gain. This holds a seen target's meter to its last value too.
  bool pins_meter = false;
  std::vector<Wall> smoke;
  std::uint32_t seed = 0;
  // The least alertness of the first actor, and who keeps it there; see with_decoy.
  State mood = State::unknown;
  Player decoy;
  // What each target that is added starts with.
  std::string stance{standing_stance};
  Billionths light = factor_one;

  Point locate(const Spot& spot, Millidegrees facing) const;
  bool needs_navmesh() const;
  // A floor that reaches well past all that could be sensed over its navmesh.
  Wall floor() const;
  bool fits_the_world(TickRate rate) const;
};

// Times that select one tick, at any tick rate, as the start and as the end of a span.
Nanoseconds millisecond_before(Ticks tick, TickRate rate);
Nanoseconds millisecond_after(Ticks tick, TickRate rate);

}  // namespace sightline::inline cmd_certify
