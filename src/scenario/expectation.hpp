#pragma once

#include <optional>
#include <vector>

#include "awareness/event.hpp"
#include "core/error.hpp"

namespace sightline {

struct MeterBand {
  Millipoints low;
  Millipoints high;
};

struct ExpectedPosition {
  std::optional<Point> at;  // Absent: there must be none.
  Micrometres within{thousand};
};

// Checks on one pair over the ticks from `first` to `last`.
struct Expectation {
  Place place;
  ActorId observer = nobody;
  ActorId target = nobody;  // Nobody when only the primary is checked.
  Ticks first;
  Ticks last;

  // These hold on each tick.
  std::vector<State> state;
  std::vector<State> never;
  std::optional<State> at_least;
  std::optional<bool> visible;
  std::optional<Why> why;
  std::optional<bool> alerted;
  std::optional<MeterBand> meter;
  std::optional<ActorId> primary;
  std::optional<ExpectedPosition> last_known;
  std::optional<Sense> sense;

  // These hold of the span as a whole.
  std::optional<State> becomes;
  std::optional<std::int64_t> changes;
  std::optional<std::vector<State>> sequence;
  std::optional<std::int64_t> heard;
};

}  // namespace sightline
