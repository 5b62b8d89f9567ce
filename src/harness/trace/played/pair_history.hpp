// A game's trace, sorted by who knew of whom.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/trace/game_trace.hpp"
#include "harness/trace/played/played_scene.hpp"

namespace sightline::inline trace {

// What a game's free text for a `cause` is taken to mean.
enum class Cause : std::uint8_t { sight, noise, told, other };
Cause cause_of(const TraceEvent& event);

// What an observer makes of a target from `from` up to `to`. It may last no time.
struct PairSpan {
  Nanoseconds from;
  Nanoseconds to;
  bool sees = false;  // With its own eyes.
  State state = State::unknown;
  Cause cause = Cause::sight;                          // Of the state.
  const TraceEvent* event = nullptr;                   // That began it; null for the first.
  std::string_view state_word = word(State::unknown);  // The game's own.

  bool is_tracked() const { return state > State::forgotten; }
  bool begins_with(EventKind kind) const { return event != nullptr && event->kind == kind; }
};

struct PairHistory {
  std::string observer_name;
  std::string target_name;
  ActorId observer = nobody;
  ActorId target = nobody;
  std::vector<PairSpan> spans;  // From time 0 to the trace's end, and one more for each event.

  // Those that reach into this time, with its ends.
  std::span<const PairSpan> between(Nanoseconds from, Nanoseconds to) const;
};

// By names, of the pairs that have an event. They point into the trace.
std::vector<PairHistory> pair_histories(const GameTrace& game, const PlayedScene& scene);

}  // namespace sightline::inline trace
