// Writing files: whole or not at all, on a full disk and at an interrupt too, and never over an
// input or a golden (output_guard.hpp). Missing folders are made. Every failure is an InputError
// that names the file.
#pragma once

#include <list>

#include "harness/platform/draft.hpp"
#include "harness/platform/output_guard.hpp"

namespace sightline::inline platform {

// One file, written piece by piece. It appears on commit.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);

  void write(std::string_view bytes) { draft_.write(bytes); }
  void commit();

 private:
  std::filesystem::path path_;
  Draft draft_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

// Files that change together on commit, or not at all. Threads may share one until then.
class OutputSet {
 public:
  explicit OutputSet(Goldens goldens = Goldens::kept) : goldens_(goldens) {}
  OutputSet(const OutputSet&) = delete;
  OutputSet& operator=(const OutputSet&) = delete;
  ~OutputSet();

  // If it throws, the set is as it was.
  void write(const std::filesystem::path& path, std::string_view bytes);
  void remove(const std::filesystem::path& path);
  void commit();

 private:
  Goldens goldens_;
  std::vector<std::filesystem::path> paths_;  // All that it writes or removes.
  std::vector<std::filesystem::path> removed_;
  std::list<Draft> drafts_;
};

}  // namespace sightline::inline platform
