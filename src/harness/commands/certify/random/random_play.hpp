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

class RandomRun;

class RandomPlayer {
 public:
  // Queues the runs, each at one of the rates in turn; with no rate, at the default ones.
  RandomPlayer(const Policy& policy, std::uint32_t seed, std::vector<FrameRate> rates,
               const Destination& destination, GameQueue& queue, LevelCache& levels);
  ~RandomPlayer();

  RandomPlay play(Workers& jobs);

 private:
  const Destination& destination_;
  std::vector<std::unique_ptr<RandomRun>> runs_;
};

}  // namespace sightline::inline cmd_certify
