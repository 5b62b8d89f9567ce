#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "scenario/frame_rate.hpp"

namespace sightline {

// One check that a run failed.
struct Failure {
  Place place;  // The expectation, or the golden; else the scenario.
  std::string summary;
  std::vector<std::string> details;
  std::vector<FrameRate> rates;  // Those at which it fails so; none for the reference run.
};

}  // namespace sightline
