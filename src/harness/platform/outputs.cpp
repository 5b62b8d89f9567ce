#include "harness/platform/outputs.hpp"

#include "runtime/core/error.hpp"

namespace sightline::inline platform {
namespace {

namespace fs = std::filesystem;

fs::path checked_output(const fs::path& path) {
  check_outputs({&path, 1});
  return path;
}

// Holds old files under hidden names, so that each can come back without any space on the disk.
class Rollback {
 public:
  Rollback() = default;
  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;
  ~Rollback() {
    std::error_code ignored;
    for (; !moves_.empty(); moves_.pop_back()) {
      const auto& [path, hidden] = moves_.back();
      if (hidden.empty()) {
        fs::remove(path, ignored);
      } else {
        fs::rename(hidden, path, ignored);
      }
    }
  }

  void set_aside(const fs::path& path) {
    std::error_code error;
    const fs::file_status old = fs::symlink_status(path, error);
    if (fs::is_directory(old)) throw InputError({path_text(path)}, "this is a folder, not a file");
    const fs::path hidden = fs::exists(old) ? hidden_beside(path) : fs::path();
    if (!hidden.empty()) {
      fs::rename(path, hidden, error);
      if (error) throw InputError({path_text(path)}, "cannot replace the file: " + error.message());
    }
    moves_.push_back({path, hidden});
  }

  void dismiss() {
    std::error_code ignored;
    for (; !moves_.empty(); moves_.pop_back()) fs::remove(moves_.back().hidden, ignored);
  }

 private:
  struct Move {
    fs::path path;
    fs::path hidden;  // Empty if there was no file.
  };
  std::vector<Move> moves_;
};

}  // namespace

AtomicFile::AtomicFile(const fs::path& path) : path_(path), draft_(checked_output(path)) {}

void AtomicFile::commit() {
  draft_.close();
  checked_output(path_);  // More may have been read since.
  draft_.install();
  protect_file(path_, "another output of the command too");
}

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

// The newest first, so that a folder is empty by the turn of the draft that made it.
OutputSet::~OutputSet() {
  while (!drafts_.empty()) drafts_.pop_back();
}

void OutputSet::write(const fs::path& path, std::string_view bytes) {
  std::error_code absent;
  if (fs::is_other(path, absent)) {
    throw InputError({path_text(path)}, "this is not an ordinary file");
  }
  const InterruptLock lock;
  std::list<Draft> added;
  added.emplace_back(path).write(bytes);
  added.back().close();
  paths_.push_back(path);
  drafts_.splice(drafts_.end(), added);
}

void OutputSet::remove(const fs::path& path) {
  const InterruptLock lock;
  paths_.push_back(path);
  removed_.push_back(path);
}

void OutputSet::commit() {
  const InterruptLock lock;
  try {
    check_outputs(paths_, goldens_);
    Rollback rollback;
    for (const fs::path& path : removed_) rollback.set_aside(path);
    for (Draft& draft : drafts_) {
      rollback.set_aside(draft.destination());
      draft.install();
    }
    rollback.dismiss();
  } catch (const InputError& error) {
    throw InputError(error.place(), error.cause() + "; nothing was written");
  }
}

}  // namespace sightline::inline platform
