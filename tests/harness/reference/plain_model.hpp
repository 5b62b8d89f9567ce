// The model written a second time, as plainly as it can be: every pair on every tick, every
// triangle for every line, and whole histories in place of timers. It shares no logic with
// src/senses, src/awareness or src/runtime, so that a fault there cannot hide in both.
#pragma once

#include <optional>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "runtime/awareness/event.hpp"

namespace sightline::plain {

// Every event of a run. With a frame rate, poses are read at the frame that runs each tick.
std::vector<Event> run(const Scenario& scenario, std::optional<FrameRate> poses_per_frame = {});

}  // namespace sightline::plain
