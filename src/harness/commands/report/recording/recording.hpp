// Records tested runs, for the report's page to play back.
#pragma once

#include "harness/commands/report/recording/level_chunks.hpp"
#include "harness/commands/test/suite_runner.hpp"

namespace sightline::inline cmd_report {

struct RunRecording {
  std::string description;
  Json replay;
  std::vector<std::string> notices;  // Of all that was left out.
};

class Recorder {
 public:
  Recorder(const SuiteOptions& options, LevelCache& levels, Workers& workers)
      : options_(options), levels_(levels), workers_(workers) {}

  // Once the recordings have grown too large, a run gets a notice in place of its replay.
  RunRecording record(const SuiteRun& run, const RunResult& result);

  const Chunks& chunks() const { return chunks_; }

 private:
  const SuiteOptions& options_;
  LevelCache& levels_;
  Workers& workers_;
  Chunks chunks_;
  LevelChunks level_chunks_{chunks_};
  std::size_t replay_bytes_ = 0;
};

}  // namespace sightline::inline cmd_report
