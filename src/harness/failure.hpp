#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/actor_id.hpp"
#include "core/error.hpp"
#include "core/units.hpp"
#include "scenario/frame_rate.hpp"

namespace sightline {

// The pair and the tick that a failed expectation is about.
struct FailedMoment {
  ActorId observer;
  ActorId target;  // `nobody` if the expectation names none.
  Ticks tick;
};

// One check that a run failed.
struct Failure {
  Place place;  // The expectation, or the golden; else the scenario.
  std::string summary;
  std::vector<std::string> details;
  std::vector<FrameRate> rates;  // Those at which it fails so; none for the reference run.
  std::optional<FailedMoment> moment;
  std::vector<std::string> explanation;  // Of that moment.
};

}  // namespace sightline
