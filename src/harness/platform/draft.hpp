// A hidden file that is written whole before it takes its name. See outputs.hpp for its users.
#pragma once

#include <vector>

#include "harness/platform/files.hpp"
#include "harness/platform/interrupts.hpp"

namespace sightline::inline platform {

// A new hidden name in the file's folder, from which a rename cannot cross to another disk.
std::filesystem::path hidden_beside(const std::filesystem::path& file);

// Makes missing folders. They and the draft go again unless it is installed, also at an interrupt.
// A device or a pipe cannot be replaced, and is written in place.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& path);

  void write(std::string_view bytes);
  void close();
  void install();

  // With links followed, so that they stay links. Empty when writing in place.
  const std::filesystem::path& destination() const { return destination_; }

 private:
  void make_folder(const std::filesystem::path& folder);
  void discard();
  [[noreturn]] void fail(const std::error_code& cause) const;

  std::string name_;
  std::filesystem::path destination_;
  std::filesystem::path hidden_;
  std::vector<std::filesystem::path> made_folders_;  // The outermost first.
  Stream stream_;
  Cleanup cleanup_{[this] { discard(); }};
};

}  // namespace sightline::inline platform
