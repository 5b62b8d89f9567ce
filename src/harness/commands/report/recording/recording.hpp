// Records runs, for the page to play back.
#pragma once

#include "harness/commands/report/recording/level_chunks.hpp"
#include "harness/commands/report/recording/run_survey.hpp"

namespace sightline::inline cmd_report {

struct RunRecording {
  std::string description;
  Json replay;
  std::vector<std::string> notices;  // Of all that was left out.
};

class Recorder {
 public:
  RunRecording record(const Scenario& scenario, const RunSurvey& survey);

  Chunks& chunks() { return chunks_; }
  const Chunks& chunks() const { return chunks_; }

 private:
  Chunks chunks_;
  LevelChunks level_chunks_{chunks_};
};

}  // namespace sightline::inline cmd_report
