// The meter, the timers, the last known position and the primary target, read from the pair's
// state.
#pragma once

#include "harness/commands/explain/explain_context.hpp"

namespace sightline::inline cmd_explain {

// `meter_before` is the pair's meter at the end of the tick before.
Lines account_for_awareness(const ExplainContext& explanation, MeterUnits meter_before);

// What keeps an observer that sees the target from detecting it; empty if it has detected it.
std::string detection_wait(const ExplainContext& explanation);

Lines account_for_primary(const ExplainContext& explanation);

}  // namespace sightline::inline cmd_explain
