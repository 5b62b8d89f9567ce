// The one rule for every output: it replaces no file that the command reads, and no golden.
// read_file reports each input and every writer asks, so a command cannot forget either.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace sightline::inline platform {

// The rule holds while this lives, on all threads: for one command.
class OutputGuard {
 public:
  explicit OutputGuard(std::function<bool(const std::filesystem::path&)> is_golden);
  OutputGuard(const OutputGuard&) = delete;
  OutputGuard& operator=(const OutputGuard&) = delete;
  ~OutputGuard();
};

enum class Goldens : bool { kept, updated };

// `what` is a literal that ends the sentence "this is ...".
void protect_file(const std::filesystem::path& path, std::string_view what = "the input too");

// For the output that is written last. If it turns out to be an input, nothing else is written
// either.
void announce_output(const std::filesystem::path& path);

// Throws an InputError for the first path that leads to a protected file, by whatever link or
// spelling.
void check_outputs(std::span<const std::filesystem::path> paths, Goldens goldens = Goldens::kept);

}  // namespace sightline::inline platform
