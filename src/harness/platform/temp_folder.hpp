#pragma once

#include <filesystem>

#include "harness/platform/interrupts.hpp"

namespace sightline::inline platform {

// A new, empty folder among the system's temporary files. It goes with all that it holds, also at
// an interrupt.
class TempFolder {
 public:
  TempFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Cleanup cleanup_{[this] {
    std::error_code ignored;
    if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
  }};
};

}  // namespace sightline::inline platform
