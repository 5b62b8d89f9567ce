// Runs another program to its end.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sightline::inline platform {

struct ChildResult {
  std::string fault;   // "exited with status 1"; empty if it exited with 0.
  std::string output;  // The end of its standard output and error.
};

inline constexpr std::string_view timeout_fault = "did not end within --timeout, and was stopped";

struct ChildOptions {
  std::chrono::nanoseconds timeout;
  std::filesystem::path folder;  // Empty for the current one.
  // Asked several times a second. An answer starts the timeout anew, with that length.
  std::function<std::optional<std::chrono::nanoseconds>()> renewed_timeout;
  // Takes its standard output, whole. The result then has only its standard error.
  std::filesystem::path output_file;
};

// No shell reads the words. The child gets no input, and whatever it started ends with it. An
// interrupt ends them all.
ChildResult run_child(const std::vector<std::string>& words, const ChildOptions& options);

}  // namespace sightline::inline platform
