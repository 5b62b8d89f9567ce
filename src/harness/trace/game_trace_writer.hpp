// A game's trace in the form in which it is stored and compared.
#pragma once

#include <string>

#include "harness/trace/game_trace.hpp"

namespace sightline::inline trace {

// A game trace in the game's own words and axes, with times to the millisecond and the events of
// one time in a fixed order. Only `full` has measurements, which floats make volatile.
std::string game_trace_text(const GameTrace& game, FrameRate rate, Detail detail, Nanoseconds end,
                            Space space);

}  // namespace sightline::inline trace
