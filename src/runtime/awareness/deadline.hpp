// While nothing new is sensed of a pair, its meter and its streak move in straight lines. So it is
// stepped only when something else is due, and the ticks between are made up for in one go.
#pragma once

#include "runtime/awareness/pair.hpp"

namespace sightline::inline awareness {

// Call after a pair's step. Returns the next tick on which it may report or send anything, or
// change course, if the same sights go on seeing it with the same gain.
Ticks start_waiting(Pair& pair, Millipoints gain, bool is_clue, const AwarenessRules& rules,
                    Ticks now);

// For a pair that is seen and not yet due. From the tick `now` on it waits with this gain.
Ticks change_gain(Pair& pair, Millipoints gain, bool is_clue, const AwarenessRules& rules,
                  Ticks now);

// Makes up for the ticks before `now`, which is not past the deadline. The caller hands a pair that
// is seen its newest evidence.
void catch_up(Pair& pair, const AwarenessRules& rules, Ticks now);

}  // namespace sightline::inline awareness
