// Measures requirements on a game's own trace, with no policy. A breach is told only where the
// trace, the poses and the level leave no doubt of it. docs/games.md says what each promise needs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "harness/trace/game_trace.hpp"
#include "harness/trace/played/played_scene.hpp"
#include "harness/trace/requirements/requirements.hpp"

namespace sightline::inline trace {

struct MeasuredBreach {
  std::string observer;  // For an alert, the one that it reached.
  std::string target;
  Nanoseconds from;  // What was measured began here,
  Nanoseconds time;  // and broke the promise here.
  std::string what;  // "detected 0.200 s after it was first sensed".
};

struct MeasuredRequirement {
  const Requirement* requirement = nullptr;
  std::vector<MeasuredBreach> breaches;  // By time.
  // The detections, losses, calms or alerts that were measured. With none, nothing was shown.
  std::int64_t occasions = 0;
  std::string why_not;  // If no trace with these reports could show a breach.
};

// One for each requirement, in their order.
std::vector<MeasuredRequirement> measure_requirements(const GameTrace& game,
                                                      const PlayedScene& scene,
                                                      std::span<const Requirement> requirements);

}  // namespace sightline::inline trace
