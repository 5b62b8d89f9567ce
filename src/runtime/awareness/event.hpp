// What a tick reports: the lines of a trace, as values.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "runtime/awareness/alert.hpp"
#include "runtime/policy/state.hpp"
#include "runtime/senses/sight.hpp"

namespace sightline::inline awareness {

struct SightFlipped {
  std::uint32_t sight = 0;  // An index into the archetype's sights.
  bool visible = false;
  Why why = Why::still;  // When not visible.
  Millimetres distance;
  Millidegrees angle;
  std::uint32_t archetype = 0;  // The one with that sight, which the observer may have just left.
};

struct NoiseHeard {
  Point at;
  Millimetres distance;
};

struct TouchFlipped {
  bool contact = false;
};

struct DamageTaken {
  bool hidden = false;
};

struct AlertExpired {
  ActorId origin = nobody;
};

struct AlertAccepted {
  Alert alert;
};

struct StateChanged {
  State from = State::unknown;
  State to = State::unknown;
  Millipoints meter;
  std::optional<Evidence> last_known;
};

// The event's target is the new primary, or nobody.
struct PrimaryChanged {};

struct Event {
  Ticks tick;
  ActorId observer = nobody;
  ActorId target = nobody;
  // A pair's events of one tick come in the order of these alternatives.
  std::variant<SightFlipped, NoiseHeard, TouchFlipped, DamageTaken, AlertExpired, AlertAccepted,
               StateChanged, PrimaryChanged>
      what;
};

}  // namespace sightline::inline awareness
