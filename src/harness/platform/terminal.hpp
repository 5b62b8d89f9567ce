// Standard output and error, and a line of progress that stays out of their way.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

namespace sightline::inline platform {

// Empty if the variable is not set.
std::string environment_value(const char* name);

enum class Colour : std::uint8_t { red = 31, green = 32, yellow = 33 };  // ANSI's numbers.

// Colour only stresses what the words already say.
struct Palette {
  bool is_on = false;

  std::string paint(Colour colour, std::string_view text) const;
};

// Threads may share one.
class Terminal {
 public:
  Terminal();
  ~Terminal();

  // Throws an InputError if standard output cannot take the text, as on a full disk.
  void print(std::string_view text);
  void print_error(std::string_view text);
  // While muted, `print` drops its text.
  void set_muted(bool is_muted);

  // For `print`. It is on when standard output is a terminal, unless NO_COLOR is set.
  Palette palette() const { return palette_; }

  // Progress shows only on a terminal, after the first half second, and a few times a second.
  bool progress_is_due();
  void show_progress(const std::string& line);

 private:
  void clear_progress();

  const bool is_interactive_;
  const Palette palette_;
  bool is_muted_ = false;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point next_progress_;
  std::size_t progress_width_ = 0;
};

}  // namespace sightline::inline platform
