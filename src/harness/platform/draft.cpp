#include "harness/platform/draft.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <optional>
#include <random>

#include "runtime/core/error.hpp"

namespace sightline::inline platform {
namespace {

namespace fs = std::filesystem;

std::error_code last_write_error() {
  return {errno, std::generic_category()};
}

}  // namespace

fs::path hidden_beside(const fs::path& file) {
  std::random_device random;
  return file.parent_path() / fmt::format(".sightline-{:08x}{:08x}", random(), random());
}

Draft::Draft(const fs::path& path) : name_(path_text(path)) {
  std::error_code error;
  if (fs::is_other(path, error)) {
    stream_ = open_stream(path, true);
    if (!stream_) fail(last_write_error());
    return;
  }
  const InterruptLock lock;
  destination_ = real_path(path);
  const fs::file_status old = fs::status(destination_, error);
  if (fs::is_directory(old) || !destination_.has_filename()) {
    fail(std::make_error_code(std::errc::is_a_directory));
  }
  if (fs::is_other(old)) fail(std::make_error_code(std::errc::no_such_file_or_directory));
  // Renaming would get round the permission, which version control uses to mean "not checked out".
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    throw InputError({name_}, "the file is read-only; make it writable or check it out");
  }
  make_folder(path.parent_path());
  hidden_ = hidden_beside(destination_);
  stream_ = open_stream(hidden_, true);
  if (!stream_) fail(last_write_error());
  if (fs::exists(old)) fs::permissions(hidden_, old.permissions(), error);
}

void Draft::write(std::string_view bytes) {
  std::optional<InterruptLock> lock;  // A pipe may block for ever.
  if (!destination_.empty()) lock.emplace();
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) {
    fail(last_write_error());
  }
}

void Draft::close() {
  std::optional<InterruptLock> lock;
  if (!destination_.empty()) lock.emplace();
  if (std::fclose(stream_.release()) != 0) fail(last_write_error());
}

void Draft::install() {
  if (destination_.empty()) return;
  const InterruptLock lock;
  std::error_code error;
  fs::rename(hidden_, destination_, error);
  if (error) fail(error);
}

void Draft::make_folder(const fs::path& folder) {
  std::error_code error;
  if (!folder.has_relative_path() || fs::is_directory(folder, error)) return;
  make_folder(folder.parent_path());
  if (fs::create_directory(folder, error)) made_folders_.push_back(folder);
  if (error == std::errc::file_exists) fail(std::make_error_code(std::errc::not_a_directory));
  if (error) fail(error);
}

// Once the file is installed, the draft is gone and the folders are not empty.
void Draft::discard() {
  if (destination_.empty()) return;
  stream_.reset();  // Windows removes no open file.
  std::error_code ignored;
  if (!hidden_.empty()) fs::remove(hidden_, ignored);
  for (; !made_folders_.empty(); made_folders_.pop_back()) {
    fs::remove(made_folders_.back(), ignored);
  }
}

void Draft::fail(const std::error_code& cause) const {
  throw InputError({name_}, "cannot write the file: " + cause.message());
}

}  // namespace sightline::inline platform
