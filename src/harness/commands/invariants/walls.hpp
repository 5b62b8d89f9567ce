// The invariant that needs no policy: nobody sees through the level.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/trace/failure.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline cmd_invariants {

// Tells of the first, and counts the rest. `rate` is that at which the game played, if it is known.
std::optional<Failure> check_walls(const GameTrace& game, const Scenario& scenario,
                                   const std::string& file, std::optional<FrameRate> rate,
                                   Nanoseconds tolerance);

// Empty if a game without a policy could have failed that check.
std::string why_walls_are_unchecked(const GameTrace& game, const Scenario& scenario);

}  // namespace sightline::inline cmd_invariants
