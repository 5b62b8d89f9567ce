// A playtest's changes of sight and state, as a game's trace would tell them.
#pragma once

#include <span>

#include "harness/commands/audit/playtest/playtest.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline cmd_audit {

// By WordId; absent for a word that is neither ours nor in the project's `states`.
using StateWords = std::vector<std::optional<State>>;
StateWords state_words(const Playtest& playtest, const GameConventions& conventions);

// Pair by pair, and each in the order of time. A word without a state counts as unknown.
GameTrace playtest_trace(const Playtest& playtest, std::span<const PlaytestPair> pairs,
                         const StateWords& states);

TraceEvent pair_event(const Playtest& playtest, const PlaytestPair& pair, EventKind kind,
                      Nanoseconds time);

}  // namespace sightline::inline cmd_audit
