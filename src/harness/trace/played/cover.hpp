// Whether the level hides a target from a game's NPC. A game puts its eye and aims its rays where
// it likes, so each test holds only if it does for every likely eye and every part of the body.
#pragma once

#include <cstdint>
#include <optional>

#include "harness/trace/played/played_scene.hpp"

namespace sightline::inline trace {

// The object that blocks the line to the target's middle, if the level hides all of the target.
// One ray settles it for a target in the open; a hidden one takes some hundreds.
std::optional<std::uint32_t> hides_all(const Blockers& level, const PlayedBody& observer,
                                       const PlayedBody& target);

// Of a few dozen lines from the observer to all over the target.
int blocked_lines(const Blockers& level, const PlayedBody& observer, const PlayedBody& target);
bool hides_none(const Blockers& level, const PlayedBody& observer, const PlayedBody& target);

// Whether all of it is hidden, or either of the two is absent.
bool is_out_of_sight(const PlayedScene& scene, ActorId observer, ActorId target, Nanoseconds time);

}  // namespace sightline::inline trace
