#include "harness/platform/interrupts.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace sightline::inline platform {
namespace {

// Signals belong to the whole process, so this must too.
struct InterruptState {
  std::atomic<int> caught = 0;
  std::recursive_mutex mutex;
  int lock_depth = 0;
  std::vector<const std::function<void()>*> actions;
} interrupts;

#ifdef _WIN32

// Windows calls this on a thread of its own.
BOOL WINAPI on_console_event(DWORD) {
  interrupts.caught = SIGINT;
  const InterruptLock lock;
  return TRUE;
}

void start_catching() {
  [[maybe_unused]] static const BOOL once = SetConsoleCtrlHandler(on_console_event, TRUE);
}

void stop_catching() {}

[[noreturn]] void end_by(int) {
  std::_Exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

#else

// The last two are sent at the limits of `ulimit`.
constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ};
std::array<void (*)(int), ending_signals.size()> handlers_before{};
std::array<int, 2> wake_pipe{-1, -1};

// A handler may do next to nothing, so it wakes a thread.
void on_signal(int signal) {
  interrupts.caught = signal;
  [[maybe_unused]] const ssize_t written = write(wake_pipe[1], "", 1);
}

void start_catching() {
  if (wake_pipe[0] < 0) {
    if (pipe(wake_pipe.data()) != 0) throw std::system_error(errno, std::generic_category());
    for (const int end : wake_pipe) fcntl(end, F_SETFD, FD_CLOEXEC);
    std::thread([] {
      for (char byte = 0; read(wake_pipe[0], &byte, 1) < 0 && errno == EINTR;) continue;
      const InterruptLock lock;
    }).detach();
  }
  for (std::size_t index = 0; index < ending_signals.size(); ++index) {
    struct sigaction before{};
    sigaction(ending_signals[index], nullptr, &before);
    handlers_before[index] = before.sa_handler;
    // What `nohup` ignores stays ignored.
    if (before.sa_handler != SIG_IGN) std::ignore = std::signal(ending_signals[index], on_signal);
  }
}

void stop_catching() {
  for (std::size_t index = 0; index < ending_signals.size(); ++index) {
    std::ignore = std::signal(ending_signals[index], handlers_before[index]);
  }
}

[[noreturn]] void end_by(int signal) {
  std::ignore = std::signal(signal, SIG_DFL);
  std::ignore = std::raise(signal);
  // The first process of a container is not ended by its own signals.
  std::_Exit(128 + signal);
}

#endif

}  // namespace

InterruptLock::InterruptLock() {
  interrupts.mutex.lock();
  ++interrupts.lock_depth;
}

// Whichever thread first lets go after an interrupt ends the program. The others wait for the lock.
InterruptLock::~InterruptLock() {
  if (interrupts.lock_depth == 1 && interrupts.caught != 0) {
    for (; !interrupts.actions.empty(); interrupts.actions.pop_back()) {
      (*interrupts.actions.back())();
    }
    end_by(interrupts.caught);
  }
  --interrupts.lock_depth;
  interrupts.mutex.unlock();
}

Cleanup::Cleanup(std::function<void()> action) : action_(std::move(action)) {
  const InterruptLock lock;
  if (interrupts.actions.empty()) start_catching();
  interrupts.actions.push_back(&action_);
}

Cleanup::~Cleanup() {
  const InterruptLock lock;
  action_();
  std::erase(interrupts.actions, &action_);
  if (interrupts.actions.empty()) stop_catching();
}

}  // namespace sightline::inline platform
