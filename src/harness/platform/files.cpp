#include "harness/platform/files.hpp"

#include <cerrno>

#include "harness/platform/output_guard.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline platform {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

}  // namespace

fs::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string path_text(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  // The first pass reduces `missing/../link` to `link`, and the second follows that.
  const fs::path once = fs::weakly_canonical(fs::absolute(path, error), error);
  const fs::path twice = error ? once : fs::weakly_canonical(once, error);
  return error ? path : twice;
}

Stream open_stream(const fs::path& path, bool for_writing) {
#ifdef _WIN32
  return Stream(_wfopen(path.c_str(), for_writing ? L"wbN" : L"rbN"));
#else
  return Stream(std::fopen(path.c_str(), for_writing ? "wbe" : "rbe"));
#endif
}

std::string read_file(const fs::path& path, std::uintmax_t max_size, ReadAs role) {
  if (role == ReadAs::input) protect_file(path);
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

  const Stream stream = open_stream(path, false);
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

}  // namespace sightline::inline platform
