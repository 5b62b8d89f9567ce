// What `sightline sweep` prints.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/sweep/sweep.hpp"

namespace sightline::inline cmd_sweep {

// Indices into Sweep::pairs.
struct PairsToTell {
  std::vector<std::size_t> changed;  // At the span's start; for the first span, anywhere.
  // The others in which anything happens, detections first. Without them a span could read as safe.
  std::vector<std::size_t> steady;
};

PairsToTell pairs_to_tell(const Sweep& sweep, const SweepResult& result, std::size_t span);

std::string sweep_text(const Sweep& sweep, const SweepResult& result);

}  // namespace sightline::inline cmd_sweep
