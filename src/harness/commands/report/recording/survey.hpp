// Looks over a whole run before any of it is recorded: which playbacks it has, and where they
// differ.
#pragma once

#include "harness/commands/report/recording/excerpt.hpp"
#include "harness/commands/test/suite_runner.hpp"

namespace sightline::inline cmd_report {

enum class PlaybackKind : std::uint8_t { actual, golden, rate, game };
constexpr auto words_of(PlaybackKind) {
  return std::array<std::string_view, 4>{"actual", "golden", "rate", "game"};
}

struct PairTick {
  Ticks tick;
  ActorPair pair{nobody, nobody};
};

struct PlaybackDifference {
  std::optional<PairTick> moment;  // Absent for one that counts the rest.
  std::string text;
};

struct PlaybackPlan {
  PlaybackKind kind = PlaybackKind::actual;
  std::string name;
  bool fails = false;
  std::vector<PlaybackDifference> differences;  // From the reference, in the order of time.

  std::optional<FrameRate> rate;
  bool is_replayed = false;    // Neither this nor a trace: it is the reference over again.
  std::optional<Trace> trace;  // Of a golden or a game.
  bool tells_states = true;
  bool tells_sight = true;
};

struct RunSurvey {
  std::vector<PlaybackPlan> playbacks;  // The reference first.
  PairTick opening;                     // The first failure, or else the start.
  std::vector<ActorPair> notable;  // Those that fail, then those expected of, then the busy ones.
};

RunSurvey survey_run(const Scenario& scenario, const SuiteRun& run, const RunResult& result,
                     const std::vector<FrameRate>& rates, Workers& workers);

}  // namespace sightline::inline cmd_report
