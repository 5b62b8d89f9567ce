// A trace as values that stand alone: names and times, not ids and a scenario.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "harness/trace/trace_behavior.hpp"

namespace sightline::inline trace {

inline constexpr std::string_view trace_format = "sightline-trace";
inline constexpr int trace_version = 1;

// In the order of Event's alternatives.
enum class EventKind : std::uint8_t {
  sight,
  heard,
  touch,
  damage,
  alert_expired,
  alert,
  state,
  primary
};
constexpr auto words_of(EventKind) {
  return std::array<std::string_view, 8>{"sight",         "heard", "touch", "damage",
                                         "alert_expired", "alert", "state", "primary"};
}

inline EventKind kind_of(const Event& event) {
  return static_cast<EventKind>(event.what.index());
}

// What an event's kind or the trace's detail leaves out is empty or absent.
struct TraceEvent {
  Ticks tick;
  Nanoseconds time;
  EventKind kind = EventKind::sight;
  std::string observer;
  std::string target;  // Empty when no primary is left.

  std::string sight;
  bool on = false;  // Visible, in contact, or of damage hidden.
  std::optional<Why> why;
  std::optional<Millimetres> distance;
  std::optional<Millidegrees> angle;

  State from = State::unknown;
  State to = State::unknown;
  std::optional<Millipoints> meter;

  // Of a noise, an alert, or a state's last known. The position is rounded to the millimetre.
  std::optional<Point> at;
  std::optional<Sense> sense;
  std::optional<Nanoseconds> observed;

  std::string sender;
  std::string origin;
  std::optional<Nanoseconds> expires;
  std::optional<std::int64_t> hops;

  // Only in a game's trace.
  std::string cause;     // Of a sight or a state. Empty for the NPC's own eyes.
  std::string own_word;  // For `to`, if the game has one.

  // Only in Trace::behavior, where it stands for `kind` and all after `target`. The `observer` is
  // then the actor, or empty for the world.
  std::shared_ptr<const BehaviorLine> behavior;
};

// Nothing at the detail `states`.
constexpr std::optional<BehaviorScope> scope_of(Detail detail, bool for_client = false) {
  if (for_client) return BehaviorScope{false, false, true};
  if (detail == Detail::states) return std::nullopt;
  return BehaviorScope{true, detail == Detail::full, detail == Detail::full};
}

struct Trace {
  TickRate rate;
  Detail detail = Detail::full;
  std::vector<TraceEvent> events;
  Nanoseconds end;  // The time of the last tick.
  std::vector<TraceEvent> behavior;
  bool for_client = false;  // Then it has no `events`.

  std::optional<BehaviorScope> scope() const { return scope_of(detail, for_client); }
};

// To the millimetre.
Point as_printed(Point at);

// What the scope leaves of an event of behaviour.
std::optional<TraceEvent> within_scope(TraceEvent event, const BehaviorScope& scope);

// At full detail.
TraceEvent to_trace_event(const Event& event, const Scenario& scenario);

}  // namespace sightline::inline trace
