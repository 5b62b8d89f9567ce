// What a game under test says that its NPCs perceived. docs/adapters.md defines the file.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/scenario/features.hpp"
#include "harness/scenario/project.hpp"
#include "harness/trace/trace.hpp"

namespace sightline::inline trace {

inline constexpr std::string_view game_trace_format = "sightline-game-trace";

// The things that a game may report, each whole or not at all.
enum class Report : std::uint8_t { sight, state, last_known, heard, touch, damage, alert, primary };
constexpr auto words_of(Report) {
  return std::array<std::string_view, 8>{"sight", "state",  "last_known", "heard",
                                         "touch", "damage", "alert",      "primary"};
}

Report report_of(EventKind kind);

struct GameTrace {
  std::set<Report> reports;
  std::set<Feature> unsupported;  // With the opt-in features that it does not claim.
  // At the scenario's tick rate. An event's tick is the last at or before its time, and a state's
  // `from` is always filled in. The sight events all have a name, or none has.
  Trace trace;
  // Changes between two of the game's own words for one state, which `trace` leaves out.
  std::vector<TraceEvent> within_state;
  std::vector<std::size_t> within_state_at;  // How many events of `trace` precede each.
  std::optional<FrameRate> rate;             // At which it was played, if it says.
};

// All its events, in order. Each state has a word and each sight or state a cause, and none repeats
// what the last one said.
Trace whole_trace(const GameTrace& game);

// Whether the text starts as a game's trace does.
bool is_game_trace(std::string_view text, const std::string& file);

// Takes one of our own traces too. Throws an InputError for all that is not a whole trace of this
// scenario. `latest` is the last time that an event may have.
GameTrace parse_game_trace(std::string_view text, const std::string& file, const Scenario& scenario,
                           Nanoseconds latest, const GameConventions& conventions = {});
// The same of any scenario. Its ticks are milliseconds.
GameTrace parse_game_trace(std::string_view text, const std::string& file,
                           const GameConventions& conventions);

}  // namespace sightline::inline trace
