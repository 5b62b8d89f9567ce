// Paths, and reading whole files. Every failure is an InputError that names the file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace sightline::inline platform {

inline constexpr std::uintmax_t mebibyte = std::uintmax_t{1} << 20;

// Paths are UTF-8 in files and messages, on every system.
std::filesystem::path path_from_utf8(std::string_view text);
std::string path_text(const std::filesystem::path& path);

// Where the path leads, through links, once its missing folders are made.
std::filesystem::path real_path(const std::filesystem::path& path);

struct CloseStream {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

// Binary, and not inherited by child processes. Null on failure, with the cause in errno.
Stream open_stream(const std::filesystem::path& path, bool for_writing);

// No output replaces an input (output_guard.hpp). An old output is read only to decide whether to
// replace it.
enum class ReadAs : bool { input, old_output };

std::string read_file(const std::filesystem::path& path, std::uintmax_t max_size,
                      ReadAs role = ReadAs::input);

}  // namespace sightline::inline platform
