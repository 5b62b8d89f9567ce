#include "harness/commands/measure/probes/probe.hpp"

#include <cmath>

namespace sightline::inline cmd_measure {

double Probe::lead_length() const {
  double sum = 0;
  for (const Stay& stay : lead) sum += stay.length;
  return sum;
}

Interval Probe::span_of(std::size_t stay) const {
  double start = 0;
  for (std::size_t index = 0; index < stay; ++index) start += stays[index].length;
  return {start, start + stays[stay].length};
}

Probe Probe::take(int number) const {
  Probe other = *this;
  other.seed += static_cast<std::uint32_t>(number);
  if (!lead.empty()) other.lead.front().length += 2 * scattered(number);
  return other;
}

double scattered(int number) {
  // The square keeps the steps between them from being a period themselves.
  const double turns = 0.6180339887 * number + 0.0137 * number * number;
  return turns - std::floor(turns);
}

}  // namespace sightline::inline cmd_measure
