#include "support/recorded_trace.hpp"

#include "harness/suite/rate_check.hpp"
#include "harness/trace/trace_reader.hpp"

namespace sightline {

Trace recorded_trace(const Scenario& scenario, Detail detail) {
  Scenario recorded = scenario;
  recorded.golden = detail;
  return parse_trace(check_rates(recorded, {}).golden_text, "trace.jsonl");
}

}  // namespace sightline
