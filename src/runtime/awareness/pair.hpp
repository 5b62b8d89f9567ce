// What one observer knows of one target, and how a tick changes it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "runtime/awareness/event.hpp"
#include "runtime/awareness/rules.hpp"

namespace sightline::inline awareness {

struct Pair {
  static constexpr std::array<Ticks, 4> never_offered{-never_ticks, -never_ticks, -never_ticks,
                                                      -never_ticks};

  ActorId target = nobody;
  State state = State::unknown;
  bool seen = false;
  // These two are cache, which deadline.hpp keeps.
  Ticks next_tick = never_ticks;  // The rest is as it was before this tick.
  MeterUnits gain;

  MeterUnits meter;
  Ticks last_fed;
  Ticks entered;  // The tick of the last change of state.
  Ticks streak;   // Ticks in a row on which the acquire or release condition has been true.
  std::optional<Evidence> evidence;
  std::array<Ticks, 4> last_offer = never_offered;  // By sense, for all but alert.
  std::optional<Alert> alert;

  bool is_tracked() const { return state >= State::suspicious; }
  // Whether the state alone says all that the pair holds.
  bool is_blank() const { return !is_tracked() && !seen && meter.count == 0; }

  void keep_if_newer(const Evidence& offer) {
    if (!evidence || offer.supersedes(*evidence)) evidence = offer;
  }

  bool relies_on_alert() const {
    return alert && !(evidence && evidence->tick >= alert->observation.tick);
  }
  std::optional<Evidence> last_known() const {
    if (!relies_on_alert()) return evidence;
    return Evidence{alert->observation.at, alert->observation.tick, Sense::alert};
  }
  // A tracked pair always has one.
  const Point& last_known_position() const {
    return relies_on_alert() ? alert->observation.at : evidence->at;
  }

  bool is_current(Sense sense, Ticks now, Ticks hold) const {
    if (sense == Sense::alert) return alert.has_value();
    return now - last_offer[static_cast<std::size_t>(sense)] <= hold;
  }
};

// One observer's tick, and where its results go.
struct ObserverTick {
  const AwarenessRules& rules;
  ActorId observer;
  Ticks now;
  std::vector<Event>& events;
  std::vector<Alert>& alerts_sent;

  template <class What>
  void report(ActorId target, const What& what) const {
    events.push_back({now, observer, target, what});
  }
};

// Runs one tick, after those that it waited through. `arrival` is the best alert, or null.
// Returns the pair's deadline.
Ticks step_pair(Pair& pair, const PairStimulus& stimulus, const Alert* arrival,
                const ObserverTick& tick);

// Of the pair's own evidence, by an observer that has `alerts`.
void send_alert(const Pair& pair, const ObserverTick& tick);

// Leaves the pair forgotten, with no meter, evidence or alert.
void forget_pair(Pair& pair, const ObserverTick& tick);

}  // namespace sightline::inline awareness
