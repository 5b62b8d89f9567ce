// The shape of a sight from above, felt out with the runtime's own test.
#pragma once

#include "harness/commands/report/recording/chunks.hpp"
#include "runtime/senses/sight.hpp"

namespace sightline::inline cmd_report {

// Millimetres forward and right of the eye, in turn. A level sight gives its section at the eye's
// height, and a pitched one all that lies straight above or below some part of it.
Json sight_outline(const Sight& sight, bool widened, Millidegrees pitch);

}  // namespace sightline::inline cmd_report
