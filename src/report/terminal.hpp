// Standard output and error, and a line of progress that stays out of their way.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace sightline {

// Threads may share one.
class Terminal {
 public:
  Terminal();
  ~Terminal();

  // Throws an InputError if standard output cannot take the text, as on a full disk.
  void print(std::string_view text);
  void print_error(std::string_view text);

  // Progress shows only on a terminal, after the first half second, and a few times a second.
  bool progress_is_due();
  void show_progress(const std::string& line);

 private:
  void clear_progress();

  const bool is_interactive_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point next_progress_;
  std::size_t progress_width_ = 0;
};

}  // namespace sightline
