#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/awareness/event.hpp"
#include "runtime/behavior/event.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline scenario {

// Both ends are included.
template <class Value>
struct Band {
  Value low{};
  Value high{};
};
using MeterBand = Band<Millipoints>;

struct ExpectedPosition {
  std::optional<Point> at;  // Absent: there must be none.
  Micrometres within{thousand};
};

struct NameCount {
  std::string name;
  Band<std::int64_t> times;
};

// Checks on what an actor does and where it stands. A list allows any of its items.
struct BehaviorChecks {
  ActorId other = nobody;  // Whom `distance`, `off_facing` and `hits` are about.

  // These hold on each tick.
  std::vector<std::string> mode;
  std::vector<std::string> action;
  std::vector<CombatRole> role;
  std::optional<Band<std::int64_t>> health;
  std::optional<Band<Billionths>> threat;
  std::optional<ExpectedPosition> at;
  std::optional<Band<Micrometres>> distance;
  std::optional<Band<Nanodegrees>> off_facing;

  // These hold of the span as a whole.
  std::vector<NameCount> enters;
  std::optional<std::vector<std::string>> modes;
  std::vector<NameCount> starts;
  std::optional<std::vector<std::string>> actions;
  std::optional<Band<std::int64_t>> hits;
  std::optional<bool> stuck;
};

// Whom a line of `expect` speaks of.
enum class Quantifier : std::uint8_t { one, every, any };

// Checks on one pair, or one actor, over the ticks from `first` to `last`.
struct Expectation {
  Place place;
  ActorId observer = nobody;
  ActorId target = nobody;  // Nobody unless something of a pair is checked.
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

  std::optional<BehaviorChecks> behavior;  // Of the `observer`, which then may be any actor.

  // A line about every or any observer is a row of expectations, one for each of them.
  Quantifier quantifier = Quantifier::one;
  std::uint32_t member = 0;  // Its place in that row.
  std::uint32_t members = 1;
};

}  // namespace sightline::inline scenario
