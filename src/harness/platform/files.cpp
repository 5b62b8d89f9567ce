#include "harness/platform/files.hpp"

#include <cerrno>
#include <memory>
#include <random>
#include <utility>

#include "runtime/core/error.hpp"

namespace sightline::inline platform {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

std::FILE* open_stream(const fs::path& path, bool for_writing) {
#ifdef _WIN32
  return _wfopen(path.c_str(), for_writing ? L"wb" : L"rb");
#else
  return std::fopen(path.c_str(), for_writing ? "wb" : "rb");
#endif
}

struct CloseStream {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};

}  // namespace

fs::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string path_text(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string read_file(const fs::path& path, std::uintmax_t max_size) {
  const auto refusal = [&](const std::string& cause) {
    return InputError({path_text(path)}, cause);
  };
  const auto too_large = [&] {
    return refusal("the file is larger than the limit of " + std::to_string(max_size / mebibyte) +
                   " MiB");
  };
  std::error_code no_size;
  if (fs::is_directory(path, no_size)) throw refusal("this is a folder, not a file");
  const std::uintmax_t size = fs::file_size(path, no_size);
  if (!no_size && size > max_size) throw too_large();

  const std::unique_ptr<std::FILE, CloseStream> stream(open_stream(path, false));
  if (!stream) throw refusal("cannot read the file: " + last_error().message());
  // A pipe has no size, so read until a block comes back short.
  std::string bytes(no_size ? mebibyte : size + 1, '\0');
  std::size_t filled = 0;
  while (true) {
    filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, stream.get());
    if (filled > max_size) throw too_large();
    if (filled < bytes.size()) break;
    bytes.resize(filled + mebibyte);
  }
  if (std::ferror(stream.get()) != 0) {
    throw refusal("cannot read the file: " + last_error().message());
  }
  bytes.resize(filled);
  return bytes;
}

AtomicFile::AtomicFile(const fs::path& path) : name_(path_text(path)), destination_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  const bool replaces = fs::is_regular_file(status);
  if (replaces) {
    // Renaming would get round the permission, which version control uses to mean "not checked
    // out".
    if ((status.permissions() & fs::perms::owner_write) == fs::perms::none) {
      throw InputError({name_}, "the file is read-only; make it writable or check it out");
    }
    destination_ = fs::canonical(path, error);  // Keeps a symbolic link a link.
    if (error) fail(error);
  } else if (!fs::exists(status) && path.has_parent_path()) {
    fs::create_directories(path.parent_path(), error);
    if (error) fail(error);
  }
  if (replaces || !fs::exists(status)) {
    draft_ = destination_.parent_path() / (".sightline-" + std::to_string(std::random_device{}()));
  }
  stream_ = open_stream(draft_.empty() ? destination_ : draft_, true);
  if (stream_ == nullptr) fail(last_error());
  if (replaces) fs::permissions(draft_, status.permissions(), error);
}

AtomicFile::~AtomicFile() {
  if (stream_ != nullptr) CloseStream{}(stream_);
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(last_error());
}

void AtomicFile::commit() {
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(last_error());
  if (draft_.empty()) return;
  std::error_code error;
  fs::rename(draft_, destination_, error);
  if (error) fail(error);
  draft_.clear();
}

void AtomicFile::fail(const std::error_code& cause) const {
  throw InputError({name_}, "cannot write the file: " + cause.message());
}

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace sightline::inline platform
