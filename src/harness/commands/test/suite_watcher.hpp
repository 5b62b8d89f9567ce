// Tells which runs of a suite the saving of files has made stale. It polls, and knows files by
// their paths alone, so it works alike on every system, disk and editor.
#pragma once

#include <functional>
#include <map>

#include "harness/suite/suite.hpp"

namespace sightline::inline cmd_test {

class SuiteWatcher {
 public:
  using RunName = std::pair<std::string, std::string>;  // The file and the case.

  struct Round {
    Suite stale;
    std::vector<RunName> all;
  };

  // `find` reads the suite that lies under `paths`.
  SuiteWatcher(std::vector<std::filesystem::path> paths, std::function<Suite()> find);

  // The runs whose files have changed since the last call; at first, and after `find` has thrown,
  // all of them.
  Round next_round();

  // Returns once a file has changed, come or gone, and all have then kept still for a moment.
  void wait_for_change() const;

  // Holds nothing that was read from an older version of a file.
  LevelCache& levels() { return *levels_; }

 private:
  // The time of writing and the size; for a file that is not there, values that no file has.
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  using Stamps = std::map<std::filesystem::path, Stamp>;

  struct Inputs {
    Stamps files;
    std::string error;  // Another file can cause it, by claiming the same golden.

    friend bool operator==(const Inputs&, const Inputs&) = default;
  };

  static Stamp stamp_of(const std::filesystem::path& path);
  Stamps look() const;
  Inputs inputs_of(const SuiteRun& run);

  std::vector<std::filesystem::path> paths_;
  std::function<Suite()> find_;
  Stamps seen_;  // Each taken before its file was read, so that no save goes unnoticed.
  std::map<RunName, Inputs> inputs_;
  std::map<std::filesystem::path, std::vector<std::filesystem::path>> buffers_;  // For one round.
  std::unique_ptr<LevelCache> levels_ = std::make_unique<LevelCache>();
  Stamps cached_;  // Of the files that `levels_` may hold.
};

}  // namespace sightline::inline cmd_test
