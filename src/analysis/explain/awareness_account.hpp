// The meter, the timers, the last known position and the primary target, read from the pair's
// state.
#pragma once

#include "analysis/explain/inquiry.hpp"

namespace sightline {

// `meter_before` is the pair's meter at the end of the tick before.
Lines account_for_awareness(const Inquiry& inquiry, MeterUnits meter_before);

Lines account_for_primary(const Inquiry& inquiry);

}  // namespace sightline
