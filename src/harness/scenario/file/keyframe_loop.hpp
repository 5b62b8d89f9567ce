// `path: {keyframes: [...], loop: true}`.
#pragma once

#include <cstdint>

#include "harness/level/level_reader.hpp"
#include "harness/scenario/motion.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

// Repeats all that lies between time 0 and the last keyframe, until the run is over. Fails at
// `loop` unless each channel ends as it starts; an angle may have made whole turns.
void loop_keyframes(const Field& loop, Nanoseconds duration, std::int64_t& keyframes_left,
                    Motion& motion);

// The same for each object of `level` that asks for it. `source` was read from that.
void loop_object_paths(const Field& level, Nanoseconds duration, LevelSource& source);

}  // namespace sightline::inline scenario
