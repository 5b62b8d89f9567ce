// A page of HTML that replays runs.
#pragma once

#include "harness/commands/report/recording/recording.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/suite/outcome.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline cmd_report {

// Refuses a name that does not end in .html.
std::filesystem::path page_path(const std::string& output);

struct PageRun {
  std::string file;
  std::string case_name;
  Outcome outcome = Outcome::passed;
  std::vector<Failure> problems;
  std::string reproduce;
  RunRecording recording;
  bool is_bare_mesh = false;  // Then it has no outcome.
};

// It holds one run in memory at a time.
class PageWriter {
 public:
  explicit PageWriter(const std::filesystem::path& path) : file_(path) {}

  Recorder& recorder() { return recorder_; }
  // Runs that pass take no room from those that fail.
  bool has_room(Outcome outcome) const;
  static std::string no_room_notice();

  void add(const PageRun& run);
  // The worst runs come first. The notices concern no single run.
  void commit(const std::vector<std::string>& notices);

 private:
  std::size_t bytes() const { return runs_.bytes() + recorder_.chunks().bytes(); }

  AtomicFile file_;
  Recorder recorder_;
  Spool runs_;
  std::vector<Outcome> outcomes_;
  std::size_t passing_bytes_ = 0;
  std::size_t counted_bytes_ = 0;
};

}  // namespace sightline::inline cmd_report
