// What the reference model makes of a scenario, and the expectations that hold a run to that.
#pragma once

#include <optional>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_certify {

// Ticks on which a pair stays the same, but for a meter that keeps moving one way.
struct PairSpan {
  Ticks first;
  Ticks last;
  State state = State::unknown;
  bool visible = false;
  bool alerted = false;
  std::optional<Point> last_known;  // Left out while the target is seen.
  Millipoints first_meter;
  Millipoints last_meter;

  friend bool operator==(const PairSpan&, const PairSpan&) = default;
};

struct PairHistory {
  ActorId observer = nobody;
  ActorId target = nobody;
  std::vector<PairSpan> spans;
  std::int64_t heard = 0;

  bool is_ever_seen() const;
  bool is_idle() const;  // Nothing of the target is ever sensed.
  friend bool operator==(const PairHistory&, const PairHistory&) = default;
};

struct PrimarySpan {
  ActorId observer = nobody;
  ActorId primary = nobody;
  Ticks first;
  Ticks last;

  friend bool operator==(const PrimarySpan&, const PrimarySpan&) = default;
};

struct History {
  std::vector<PairHistory> pairs;
  std::vector<PrimarySpan> primaries;  // Of the observers with several targets.

  friend bool operator==(const History&, const History&) = default;
};

// The scenario's level must be loaded.
History history_of(const Scenario& scenario);

// Whether both change the same states and the same primaries on the same ticks.
bool states_agree(const History& a, const History& b);

// They leave out `margin` ticks on each side of a change, for a game that may be so early or late.
std::vector<Expectation> expectations_of(const Scenario& scenario, const History& history,
                                         Ticks margin = {});

}  // namespace sightline::inline cmd_certify
