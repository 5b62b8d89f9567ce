// A game under test: how it is started, and what came of it.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/suite/outcome.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline game {

struct GameOptions {
  std::string command;  // As the user wrote it.
  Nanoseconds tolerance;
  Nanoseconds timeout = seconds(60);
  bool ties_fail = false;
  bool keeps_traces = false;  // In each RateVerdict, so that they can be shown.
  GameConventions conventions;
  std::filesystem::path folder;  // In which the game runs; empty for the current one.
  std::size_t side_by_side = 1;  // Launches of a command with {jobs}.
  bool is_from_project = false;  // The command.
  // Those to give where they apply. One that the user named must be given wherever it can.
  std::set<GameVerdict> verdicts{GameVerdict::promises, GameVerdict::model};
  bool verdicts_are_named = false;
  bool may_be_random = false;  // The project accepts that the game is not repeatable.
};

enum class Departure : std::uint8_t { late, early, missed, extra, wrong };
constexpr auto words_of(Departure) {
  return std::array<std::string_view, 5>{"late", "early", "missed", "extra", "wrong"};
}

// What a comparison rested on. Only events that the reference has count, so silence counts nothing.
struct Coverage {
  using Counts = std::array<std::int64_t, all_words<Report>.size()>;

  std::set<Report> reported;
  std::set<Report> unreported;  // Of those that the reference has events of.
  std::set<Feature> unsupported;
  Counts compared{};
  std::set<std::string_view> optional_keys;  // Those that were compared.
  // Events that one side lacks, but which lie so near the end that they may have moved past it.
  std::int64_t excused = 0;

  std::int64_t total() const;
  void add(const Coverage& other);
};

// The optional keys of a game's trace that are compared.
inline constexpr std::array<std::string_view, 9> optional_game_keys{
    "why", "distance", "angle", "meter", "sense", "observed", "alert from", "alert at", "hops"};

// A game's trace as it was judged, and its first few departures from the reference.
struct JudgedTrace {
  GameTrace game;
  std::vector<std::string> details;
  std::vector<TraceEvent> departing;  // For each detail but a last one that counts the rest.
};

struct BrokenPromise {
  std::optional<std::size_t> expectation;  // Absent for a requirement.
  std::string observer;
  std::string target;  // May be empty.
  Nanoseconds time;
  std::string text;
};

struct RateVerdict {
  FrameRate rate;
  std::set<Departure> departures;  // From the reference.
  bool differs_from_another_rate = false;
  bool breaks_an_invariant = false;
  bool breaks_an_expectation = false;
  std::vector<std::string> ties;  // The exact ties that the game decides the other way.
  std::optional<JudgedTrace> kept;
  std::vector<BrokenPromise> unmet;
  bool has_close_call = false;  // With a faster rate, so that a part was not compared.
  bool is_not_repeatable = false;
  bool differs_from_golden = false;
};

// The game crashed, hung, or left no trace that could be read.
struct GameFault {
  FrameRate rate;
  std::string cause;
  std::string output;
  bool was_started = true;
};

struct GameResult {
  std::vector<RateVerdict> rates;
  bool depends_on_frame_rate = false;
  Coverage coverage;
  std::string why_not_checked;   // Empty if it was.
  std::vector<Feature> lacking;  // The features that are the cause of that, if any are.
  std::optional<GameFault> fault;

  std::map<GameVerdict, Outcome> verdicts;        // Those that apply.
  std::vector<std::string> unanswered;            // Keys of expectations that could not be judged.
  std::map<std::string, std::int64_t> occasions;  // On which each requirement was measured.
  std::optional<std::string> new_golden;          // The text to write, when updating,
  std::string golden_movement;                    // and what it changes.

  // Those of the first rate that has any.
  std::vector<std::string> ties() const;
};

}  // namespace sightline::inline game
