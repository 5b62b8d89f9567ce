// Plays seeded random scenarios through a game, and shrinks the first on which it departs.
#pragma once

#include "harness/commands/certify/scenes/certification.hpp"
#include "harness/commands/test/suite_runner.hpp"

namespace sightline::inline cmd_certify {

struct RandomPlay {
  std::vector<SuiteRun> runs;  // They have no source.
  std::vector<RunResult> results;
  std::vector<GeneratedFile> files;  // The shrunk scenario, and its mesh if it needs one.
};

// The options must name a game. Each run is played at one of the rates, in turn.
RandomPlay play_at_random(const Policy& policy, std::uint32_t seed, const SuiteOptions& options,
                          const Destination& destination, Workers& jobs);

}  // namespace sightline::inline cmd_certify
