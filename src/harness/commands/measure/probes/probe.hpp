// One small scene with one guard and one target, as the guard has it before him. All of `measure`
// counts in metres, seconds and degrees.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "harness/scenario/frame_rate.hpp"

namespace sightline::inline cmd_measure {

// A time that never came, or a range without an end.
inline constexpr double endless = std::numeric_limits<double>::infinity();

// Of the target's feet, from the guard's. A bearing is to the right.
struct Spot {
  double distance = 0;
  double bearing = 0;
  double elevation = 0;
};

// The target jumps to a spot and stands there.
struct Stay {
  Spot spot;
  double length = 0;
  std::optional<Spot> noise;  // Where he makes a noise, four times a second.
};

struct Interval {
  double from = 0;
  double to = 0;

  double length() const { return to - from; }
  double middle() const { return (from + to) / 2; }

  friend bool operator==(Interval, Interval) = default;
};

struct ProbeWall {
  // A sheet has one face, across the view, wound one way or the other.
  enum class Shape : std::uint8_t { box, sheet, reversed_sheet };

  std::string name;
  Interval ahead;
  Interval right;
  Interval up;
  Shape shape = Shape::box;
  std::vector<Interval> shut;  // Of a door.
};

// How the guard comes to his place. He starts out with the lead.
struct Arrival {
  Spot from;
  double turn = 0;
  double length = 0;
};

struct ProbeInterruption {
  Interruption::Kind kind = Interruption::Kind::save_load;
  double time = 0;
  bool of_target = false;  // A respawn.
  double length = 0;       // Of a stall.
};

// Guards who have no part in the scene.
struct Crowd {
  int size = 0;
  double distance = 0;
  bool comes_first = false;  // In the job's list of actors.
};

// Who brings about each stay. The target stands still unless it is he.
enum class Mover : std::uint8_t { target, guard_steps, guard_turns };

// Time 0 is the end of the lead, so that probes with different leads can be compared.
struct Probe {
  std::vector<Stay> lead;
  std::vector<Stay> stays;
  std::vector<ProbeWall> walls;
  std::vector<double> allies;  // So far to the right. The first is watched in the guard's place.
  std::vector<ProbeInterruption> interruptions;
  std::optional<Arrival> arrival;
  Crowd crowd;
  Mover mover = Mover::target;
  Spot place;         // Of the guard, from the origin.
  double facing = 0;  // To the right of the game's yaw of 0.
  std::uint32_t seed = 0;

  double lead_length() const;
  // Of one of `stays`.
  Interval span_of(std::size_t stay) const;
  // The same with another seed, and at another moment of the game's own cycles. Take 0 is itself.
  Probe take(int number) const;
};

// Numbers from 0 up to 1 that fill that span evenly and have no period.
double scattered(int number);

}  // namespace sightline::inline cmd_measure
