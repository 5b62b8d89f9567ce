// What all parts of one explanation share: who is asked about, and how things are worded.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/explain/explain.hpp"
#include "runtime/core/space.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_explain {

using Lines = std::vector<std::string>;

inline void append(Lines& lines, const Lines& more, const std::string& indent = "") {
  for (const std::string& line : more) lines.push_back(indent + line);
}

// The furthest measurement that is at most `limit`.
constexpr Millimetres last_within(Micrometres limit) {
  return {limit.count / thousand};
}

inline std::string factor_text(Billionths factor) {
  return decimal_text(factor.count, 9);
}

// "0.200 m outside", "on the edge of".
template <class Value, class Text>
std::string margin_text(Value measured, Value edge, const Text& text) {
  if (measured == edge) return "on the edge of";
  return measured < edge ? text(edge - measured) + " inside" : text(measured - edge) + " outside";
}

struct ExplainContext : Question {
  const Scenario& scenario;
  const Simulation& simulation;

  // What an actor was while the senses ran. Behaviour may change that before the tick is over.
  struct Part {
    const CompiledArchetype* compiled = nullptr;
    Presence presence = Presence::active;
  };
  std::vector<Part> parts;  // By actor id.

  // Call before the senses of each tick.
  void note_parts();

  Pair pair() const { return simulation.pair(observer, target); }
  const ActorState& state_of(ActorId actor) const { return simulation.state().actors[actor]; }
  const PerceptionMemory& memory_of(ActorId actor) const {
    return simulation.observer(actor).memory;
  }
  Presence presence_of(ActorId actor) const { return parts[actor].presence; }
  bool observes(ActorId actor) const { return parts[actor].compiled != nullptr; }
  const CompiledArchetype& compiled_of(ActorId actor) const { return *parts[actor].compiled; }
  const CompiledArchetype& compiled() const { return compiled_of(observer); }
  const Archetype& archetype() const { return *compiled().archetype; }
  const Pose& pose(ActorId actor) const { return simulation.state().poses[actor]; }
  bool concerns(const Event& event) const {
    return event.observer == observer && event.target == target;
  }

  const std::string& name(ActorId actor) const { return state_of(actor).spec.name; }
  std::string time(Ticks when) const { return time_text(when, scenario.tick_rate()); }
  // "at 1.500 s", or "on this tick".
  std::string when(Ticks then) const { return then == tick ? "on this tick" : "at " + time(then); }
  std::string position(Point at) const;
  std::string length(Millimetres size) const;
  std::string speed(MillimetresPerSecond pace) const;
  std::string heading(const Pose& pose) const;
  std::string meter(MeterUnits value) const {
    return thousandths_text(compiled().rules.rounded_down(value).count);
  }

  // "10.200 m, 0.200 m outside the range of 10.000 m". The limit is inclusive.
  std::string against(Millimetres measured, Micrometres limit, std::string_view what) const;
  // "'pillar' at [4.000, 1.700, 0.000]": what a line that collision blocks meets first.
  std::string blocker(Point from, Point to, LayerFilter filter) const;
};

}  // namespace sightline::inline cmd_explain
