// What libuv leaves to each system: a child's descendants, and Windows' batch files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sightline::inline platform {

struct SpawnRequest {
  std::vector<std::string> words;
  unsigned flags = 0;  // libuv's.
};

// A child and all that it starts.
class ProcessGroup {
 public:
  // What to spawn for these words, to run in that folder, so that the child can then be adopted.
  static SpawnRequest prepare(const std::vector<std::string>& words,
                              const std::filesystem::path& folder);

  void adopt(int child);
  // Returns when the child is dead, but leaves its status for libuv. A second call does nothing.
  void kill();

 private:
  int child_ = 0;
#ifdef _WIN32
  void* job_ = nullptr;
#endif
};

}  // namespace sightline::inline platform
