// Finds where a game's NPC saw through the level.
#pragma once

#include <string>
#include <vector>

#include "harness/trace/game_trace.hpp"
#include "harness/trace/played/played_scene.hpp"

namespace sightline::inline trace {

// Longer than games poll, or hold a sighting so that it does not flicker.
inline constexpr Nanoseconds usual_sight_grace = seconds(1);

struct SeenThrough {
  std::string observer;
  std::string target;
  Nanoseconds from;  // The level hid all of the target over this time.
  Nanoseconds to;
  std::string object;  // The first that did.
  // The game told of no sight, but at `to` the state rose with nothing else to account for it.
  bool is_rise_of_state = false;
};

// Each sighting that outlasts the grace while the level hides all of the target, by time. What has
// another `cause` is no sighting.
std::vector<SeenThrough> find_seen_through(const GameTrace& game, const PlayedScene& scene,
                                           Nanoseconds grace = usual_sight_grace);

// "saw thief for 3.500 s from 1.000 s while 'wall' hid all of it".
std::string describe(const SeenThrough& seen);

}  // namespace sightline::inline trace
