// Reading and writing whole files. Every failure is an InputError that names the file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace sightline::inline platform {

inline constexpr std::uintmax_t mebibyte = std::uintmax_t{1} << 20;

// Paths are UTF-8 in files and messages, on every system.
std::filesystem::path path_from_utf8(std::string_view text);
std::string path_text(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path, std::uintmax_t max_size);

// A file that appears whole on commit, or not at all. Missing folders are made.
// A device or a pipe cannot be replaced, and is written in place.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail(const std::error_code& cause) const;

  std::string name_;
  std::filesystem::path destination_;
  std::filesystem::path draft_;  // Empty when writing in place, and after commit.
  std::FILE* stream_ = nullptr;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace sightline::inline platform
