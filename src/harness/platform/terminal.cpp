#include "harness/platform/terminal.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#include "runtime/core/error.hpp"

namespace sightline::inline platform {
namespace {

using Clock = std::chrono::steady_clock;

bool put(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

bool wants_colour() {
  if (!environment_value("NO_COLOR").empty() || environment_value("TERM") == "dumb") return false;
#ifdef _WIN32
  HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
#else
  return isatty(fileno(stdout)) != 0;
#endif
}

}  // namespace

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets one.
  return value == nullptr ? "" : value;
}

std::string Palette::paint(Colour colour, std::string_view text) const {
  if (!is_on) return std::string(text);
  return "\x1b[" + std::to_string(static_cast<int>(colour)) + 'm' + std::string(text) + "\x1b[0m";
}

Terminal::Terminal()
    : is_interactive_(isatty(fileno(stderr)) != 0),
      palette_{wants_colour()},
      next_progress_(Clock::now() + std::chrono::milliseconds(500)) {
#ifdef _WIN32
  _setmode(fileno(stdout), _O_BINARY);  // A trace has LF line ends on every system.
#endif
}

Terminal::~Terminal() {
  clear_progress();
}

void Terminal::print(std::string_view text) {
  const std::lock_guard lock(mutex_);
  clear_progress();
  if (is_muted_ || put(stdout, text)) return;
  throw InputError("cannot write to standard output: " + std::generic_category().message(errno));
}

void Terminal::print_error(std::string_view text) {
  const std::lock_guard lock(mutex_);
  clear_progress();
  put(stderr, text);
}

void Terminal::set_muted(bool is_muted) {
  const std::lock_guard lock(mutex_);
  is_muted_ = is_muted;
}

bool Terminal::progress_is_due() {
  if (!is_interactive_) return false;
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (now < next_progress_) return false;
  next_progress_ = now + std::chrono::milliseconds(100);
  return true;
}

void Terminal::show_progress(const std::string& line) {
  const std::lock_guard lock(mutex_);
  clear_progress();
  put(stderr, line);
  progress_width_ = line.size();
}

void Terminal::clear_progress() {
  if (progress_width_ == 0) return;
  std::fprintf(stderr, "\r%*s\r", static_cast<int>(progress_width_), "");
  progress_width_ = 0;
}

}  // namespace sightline::inline platform
