#pragma once

#include "harness/coverage/cast_recording.hpp"
#include "harness/coverage/region.hpp"

namespace sightline::inline route {

// The rectangle that a route has neither time nor reason to leave.
RegionXZ search_region(const Scenario& scenario, const RouteQuestion& question,
                       const CastRecording& cast);

}  // namespace sightline::inline route
