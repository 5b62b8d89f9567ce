// A way through a level in space and time, and what can stop it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline route {

// A straight move or, if it ends where it starts, a wait. It has the ticks from its start up to,
// but not including, its end.
struct PathStep {
  Point to;
  Nanoseconds taking;
  StanceId stance = 0;
  bool is_off_mesh = false;

  friend bool operator==(const PathStep&, const PathStep&) = default;
};

// It starts at time 0, and lasts until the first tick at or after its end.
struct TimedPath {
  Point start;
  std::vector<PathStep> steps;

  Point start_of(std::size_t step) const { return step == 0 ? start : steps[step - 1].to; }
  bool is_wait(std::size_t step) const { return steps[step].to == start_of(step); }
  Nanoseconds time_of(std::size_t step) const;
  Nanoseconds arrival() const { return time_of(steps.size()); }
  Micrometres length() const;
};

// What no observer may do. One that is suspicious already notices by sensing the actor again.
enum class Forbidden : std::uint8_t { detecting, noticing };

struct Stop {
  enum class Cause : std::uint8_t { detected, noticed, door, absent, late, no_way };

  Cause cause = Cause::no_way;
  std::uint32_t by = 0;  // The observer's id, or the door's object.
  Ticks tick;
  Point at;
};
constexpr auto words_of(Stop::Cause) {
  return std::array<std::string_view, 6>{"detected", "noticed", "door", "absent", "late", "no_way"};
}

Micrometres walk_length(Point from, Point to);
// Rounded up, so that the speed is never exceeded, and above 0.
Nanoseconds walk_time(Micrometres length, MicrometresPerSecond speed);
// Actors face the way that they go.
Millidegrees facing_after(Point from, Point to, Millidegrees before);
StanceId first_stance(const Scenario& scenario, ActorId actor);

// The scenario with this path in place of the actor's own motion and stances.
Scenario with_path(const Scenario& scenario, ActorId actor, const TimedPath& path);

}  // namespace sightline::inline route
