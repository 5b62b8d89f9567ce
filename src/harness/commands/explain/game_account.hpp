// What a game's trace and the scene say of one pair at one time.
#pragma once

#include <string>
#include <vector>

#include "harness/trace/game_trace.hpp"

namespace sightline::inline cmd_explain {

// A headline and then indented lines, all without line ends, in the game's space and words.
std::vector<std::string> explain_game(const Scenario& scenario, const GameTrace& game,
                                      ActorId observer, ActorId target, Nanoseconds time,
                                      Space space);

}  // namespace sightline::inline cmd_explain
