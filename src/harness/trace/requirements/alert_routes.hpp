// How far alerts can travel, and from whom they can come.
#pragma once

#include <vector>

#include "harness/trace/requirements/archetype_swaps.hpp"
#include "harness/trace/requirements/requirements.hpp"
#include "harness/trace/requirements/sight_bounds.hpp"

namespace sightline::inline trace {

inline bool listens_to(const Archetype& receiver, const Archetype& sender) {
  return sender.alerts && lists(receiver.listens, sender.alerts->channel);
}

// Whether some archetype would take another's alerts, were their teams friends.
bool teams_limit_alerts(const Policy& policy);
// From sending to arrival.
Ticks hop_time(const AlertPolicy& alerts, TickRate rate);
// Rounded up to a whole millimetre.
Micrometres distance_walked(MicrometresPerSecond speed, Ticks span, TickRate rate);

// The observers that one alert passes, from its origin to its last receiver.
struct AlertRoute {
  Micrometres length;
  Archetypes stops;  // Empty if there is no alert, or too many routes to search.
};

class AlertRoutes {
 public:
  AlertRoutes(const Policy& policy, const ArchetypeSwaps& swaps, const PromiseBounds& bounds)
      : policy_(policy), swaps_(swaps), bounds_(bounds) {}

  // Each relay walks away from the origin while the alert is on its way to it.
  AlertRoute longest_from(const Archetype& origin) const;
  // The archetypes whose alerts can come to one of these, directly or passed on.
  Archetypes origins_for(const Archetypes& receivers) const;

 private:
  bool can_tell(const Archetype& sender, const Archetype& receiver) const;
  Micrometres length_bound(const Archetype& origin, Ticks life) const;

  const Policy& policy_;
  const ArchetypeSwaps& swaps_;
  PromiseBounds bounds_;
};

}  // namespace sightline::inline trace
