// A requirement in words.
#pragma once

#include <string>
#include <vector>

#include "harness/trace/requirements/requirements.hpp"

namespace sightline::inline trace {

struct StatedBound {
  std::string_view key;  // That which sets it in a requirements file.
  std::string value;     // As that key takes it; empty for the default of `least_meter`.
  std::string text;      // "loudness up to 1".
};

// Those that could bear on the promise under this policy.
std::vector<StatedBound> stated_bounds(const Requirement& requirement, const Policy& policy);

// "never detects in under 0.4 s beyond 5 m, except by damage, given loudness up to 1".
std::string describe(const Requirement& requirement, const Policy& policy);

}  // namespace sightline::inline trace
