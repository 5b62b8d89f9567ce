// The extremes of a policy's behaviour, in closed form. Each errs, if at all, towards the worse.
#pragma once

#include <span>
#include <vector>

#include "harness/trace/requirements/requirements.hpp"
#include "harness/trace/requirements/sight_bounds.hpp"

namespace sightline::inline trace {

// One archetype's timing. Meter values are in millipoints times the tick rate, and a span that is
// never reached is never_ticks.
class Timing {
 public:
  Timing(const Archetype& archetype, TickRate rate) : archetype_(archetype), rate_(rate) {}

  std::int64_t level(Millipoints value) const { return value.count * rate_.per_second; }

  // From one sight's first sample of a target that stays in view, starting on an empty meter.
  // The sight has its greatest gain, and works throughout.
  Ticks to_suspicious(const SightPolicy& sight) const;
  Ticks to_detected(const SightPolicy& sight) const;
  // The same, at its least gain.
  Ticks slowest_detection(const SightPolicy& sight) const;

  // From the first tick on which the target is sensed, with every sense at its best.
  Ticks fastest_detection(const DetectionScope& scope) const;

  // The unconfirmed ticks that take a detected pair from this meter to lost, the last included.
  Ticks to_lost(std::int64_t meter) const;
  std::int64_t least_meter_on_detection() const;
  // The longest cover that never loses a target, whichever sight watches it.
  Ticks cover_survived() const;
  // A sight that stops on detection, with none that is sure to see the target from then on.
  const SightPolicy* sight_without_heir() const;
  // Whether no other sight would notice sooner that a target is back.
  bool watches_alone(const SightPolicy& sight) const;

  // Whether it can see or hear a character and not detect it on that tick.
  bool can_hesitate() const;
  // From its own last observation, with no alert held.
  Ticks to_calm() const;

 private:
  Ticks to_acquire(const AcquirePolicy& acquire, std::int64_t first_meter, Millipoints gain,
                   Ticks interval) const;
  std::int64_t highest_meter_when_lost() const;

  const Archetype& archetype_;
  TickRate rate_;
};

inline bool listens_to(const Archetype& receiver, const Archetype& sender) {
  return sender.alerts && lists(receiver.listens, sender.alerts->channel);
}

// The observers that one alert passes, from its origin to its last receiver.
struct AlertRoute {
  Micrometres length;
  std::vector<const Archetype*> stops;  // Empty if there is no alert, or too many routes to search.
};

// With observers on their archetypes' teams, standing still.
AlertRoute longest_alert_route(const Policy& policy, const Archetype& origin);
// The archetypes whose alerts can come to this one, directly or passed on.
std::vector<const Archetype*> alert_origins(const Policy& policy, const Archetype& receiver);

// From the last observation by anybody.
Ticks slowest_calm(const Policy& policy, const Archetype& archetype);

}  // namespace sightline::inline trace
