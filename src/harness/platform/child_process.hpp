// Runs another program to its end. Written here because the usual libraries stop a child, but not
// the children that it has started.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace sightline::inline platform {

struct ChildResult {
  std::string fault;   // "exited with status 1"; empty if it exited with 0.
  std::string output;  // The end of its standard output and error.

  void add_output(std::string_view text) {
    constexpr std::size_t most_kept = 4096;
    output += text;
    if (output.size() > most_kept) output.erase(0, output.size() - most_kept);
  }
};

inline constexpr std::string_view timeout_fault = "did not end within --timeout, and was stopped";

// No shell reads the words. The child gets no input, and whatever it started ends with it.
ChildResult run_child(const std::vector<std::string>& words, std::chrono::nanoseconds timeout);

// While any of these lives, Ctrl-C and its like are held back: run_child and `check` throw, so that
// children end and files are removed. When the last is gone, the signal ends the program.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  static void check();
};

}  // namespace sightline::inline platform
