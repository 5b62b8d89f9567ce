#pragma once

#include "harness/trace/trace.hpp"

namespace sightline {

// The reference run, written out and read back.
Trace recorded_trace(const Scenario& scenario, Detail detail = Detail::full);

}  // namespace sightline
