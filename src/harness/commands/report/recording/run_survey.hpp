// What is to be recorded of a run.
#pragma once

#include "harness/commands/report/recording/excerpt.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline cmd_report {

enum class PlaybackKind : std::uint8_t { actual, golden, rate, game };
constexpr auto words_of(PlaybackKind) {
  return std::array<std::string_view, 4>{"actual", "golden", "rate", "game"};
}

// A game's changes need not fall on ticks.
struct PairMoment {
  Instant at;
  ActorPair pair{nobody, nobody};
};

struct PlaybackDifference {
  std::optional<PairMoment> moment;  // Absent for one that counts the rest.
  std::string text;
};

struct PlaybackPlan {
  PlaybackKind kind = PlaybackKind::actual;
  std::string name;
  bool fails = false;
  std::vector<PlaybackDifference> differences;  // From what it is held against, by time.

  std::optional<FrameRate> rate;
  bool is_replayed = false;    // Neither this nor a trace: it is the reference over again.
  std::optional<Trace> trace;  // Of a golden or a game.
  bool tells_states = true;
  bool tells_sight = true;
  bool is_of_game = false;  // Its trace, which may be its golden.
  // The expectations that a game broke, by their indices.
  std::vector<std::pair<std::size_t, Instant>> unmet;
};

// With every change of the game's own words.
PlaybackPlan plan_game_trace(PlaybackKind kind, const std::string& name, const GameTrace& game);

struct RunSurvey {
  std::vector<PlaybackPlan> playbacks;  // The reference first.
  bool shows_reference = true;          // If not, it only gives the poses.
  PairMoment opening;                   // The first failure, or else the start.
  std::vector<ActorPair> notable;  // Those that fail, then those expected of, then the busy ones.
  std::vector<std::string> expectations;  // What each of the scenario's checks.
  Nanoseconds clock_start;                // What the page's clock shows on tick 0.
};

}  // namespace sightline::inline cmd_report
