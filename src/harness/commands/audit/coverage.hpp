// How much of a playtest's sight could be held against the level.
#pragma once

#include "harness/commands/audit/audit.hpp"

namespace sightline::inline cmd_audit {

// Adds to an audit that has its findings of sight through the level. False if none was judged.
bool add_sight_coverage(const PlaytestScene& scene, Nanoseconds grace, Audit& audit);

}  // namespace sightline::inline cmd_audit
