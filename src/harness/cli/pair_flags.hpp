// --observer, --target and --at, by which explain, map and sweep choose what they look at.
#pragma once

#include <utility>
#include <vector>

#include "harness/cli/flags.hpp"

namespace sightline::inline cli {

// Nobody if the flag is absent. An --observer must have an archetype.
ActorId actor_flag(const Arguments& arguments, const std::string& flag, const Scenario& scenario);

// The observers and targets that fit both flags. If both are given, that one pair, even if the
// observer does not watch for the target.
std::vector<std::pair<ActorId, ActorId>> pairs_flag(const Arguments& arguments,
                                                    const Scenario& scenario);

// The last tick at or before --at.
std::optional<Ticks> tick_flag(const Arguments& arguments, const Scenario& scenario);

// "name one with --target: thief or rat".
std::string choose_among(const std::string& flag, const std::vector<ActorId>& actors,
                         const Scenario& scenario);

}  // namespace sightline::inline cli
