// Events and differences in plain words.
#pragma once

#include <string>
#include <vector>

#include "harness/trace/difference.hpp"
#include "runtime/core/space.hpp"

namespace sightline::inline trace {

// "guard detects thief".
std::string headline(const TraceEvent& event);

// "distance 10.000 m, angle 45.000 deg".
std::string particulars(const TraceEvent& event, Space space = Space::sightline);

// "distance 10.100 m, not 10.000 m", for each that both events have. Empty if all agree.
std::string changed_particulars(const TraceEvent& before, const TraceEvent& after,
                                Space space = Space::sightline);

// "guard detects thief 0.150 s later (at 1.150 s, not 1.000 s)".
std::string describe(const Difference& difference, Space space = Space::sightline);

// A line for each of the first differences, and one that counts the rest.
std::vector<std::string> describe_first(const std::vector<Difference>& differences,
                                        std::size_t most, Space space = Space::sightline);

// "same states, largest shift 0.100 s".
std::string summarise(const std::vector<Difference>& differences);

}  // namespace sightline::inline trace
