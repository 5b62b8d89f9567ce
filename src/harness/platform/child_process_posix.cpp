#ifndef _WIN32

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <sstream>
#include <system_error>
#include <thread>
#include <utility>

#include "harness/platform/child_process.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS's headers lack it.

namespace sightline::inline platform {
namespace {

using namespace std::chrono_literals;

constexpr std::array held_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// Signals belong to the whole process, so this must too.
struct SignalState {
  std::atomic<int> caught = 0;
  std::mutex mutex;
  int holders = 0;
  std::array<void (*)(int), held_signals.size()> handlers_before{};
} signal_state;

void note_signal(int signal) {
  signal_state.caught = signal;
}

// Linux only: elsewhere there is no such folder, and a child's process group is all that we know.
std::multimap<pid_t, pid_t> children_by_parent() {
  std::multimap<pid_t, pid_t> children;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    pid_t process = 0;
    if (!(std::istringstream(entry->path().filename().string()) >> process)) continue;
    std::string status;  // "ID (NAME) STATE PARENT ...", and the name may hold anything.
    std::getline(std::ifstream(entry->path() / "stat"), status, '\0');
    char state = 0;
    pid_t parent = 0;
    if (std::istringstream(status.substr(status.rfind(')') + 1)) >> state >> parent) {
      children.emplace(parent, process);
    }
  }
  return children;
}

// Wrappers such as `timeout` move their children to another process group.
void kill_descendants(pid_t root) {
  auto children = children_by_parent();
  for (std::vector<pid_t> parents{root}; !parents.empty();) {
    auto child = children.extract(parents.back());
    if (child.empty()) {
      parents.pop_back();
      continue;
    }
    kill(child.mapped(), SIGKILL);
    parents.push_back(child.mapped());
  }
}

// Leads a process group of its own. Until it is reaped, no other process can take its id.
class Child {
 public:
  explicit Child(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index)
      arguments[index] = words[index].data();

    // Another thread's child must not inherit the pipe before it is marked.
    static std::mutex starting;
    const std::lock_guard lock(starting);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    const int error = spawn(arguments, ends[1]);
    close(ends[1]);
    output_ = ends[0];
    if (error == 0) return;
    close(output_);
    throw std::system_error(error, std::generic_category());
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ != 0) end();
    close(output_);
  }

  bool has_exited() const {
    siginfo_t news{};
    return waitid(P_PID, id_, &news, WEXITED | WNOHANG | WNOWAIT) == 0 && news.si_pid != 0;
  }

  // Returns whether there was anything to read.
  bool read_output(ChildResult& result, std::chrono::milliseconds patience) const {
    pollfd wanted{output_, POLLIN, 0};
    if (poll(&wanted, 1, static_cast<int>(patience.count())) <= 0) return false;
    std::array<char, 16384> block{};
    const ssize_t size = read(output_, block.data(), block.size());
    if (size > 0) result.add_output({block.data(), static_cast<std::size_t>(size)});
    return size > 0;
  }

  // Stops all that is left of it, and returns its wait status.
  int end() {
    if (!has_exited()) kill_descendants(id_);
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);
    int status = -1;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    id_ = 0;
    return status;
  }

 private:
  int spawn(const std::vector<char*>& arguments, int output) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        posix_spawnp(&id_, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
  }

  pid_t id_ = 0;
  int output_ = -1;
};

std::string fault_of(int status) {
  if (WIFSIGNALED(status)) return fmt::format("crashed with signal {}", WTERMSIG(status));
  return status == 0 ? "" : fmt::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace

ChildResult run_child(const std::vector<std::string>& words, std::chrono::nanoseconds timeout) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + timeout;
  ChildResult result;
  try {
    Child child(words);
    for (auto nap = 50us; !child.has_exited() && Clock::now() < deadline;) {
      HeldSignals::check();
      if (child.read_output(result, 20ms)) continue;
      // A closed pipe no longer waits. Mostly the exit is a moment away.
      std::this_thread::sleep_for(nap);
      nap = std::min<std::chrono::microseconds>(nap * 2, 5ms);
    }
    const bool is_late = !child.has_exited();
    const int status = child.end();
    result.fault = is_late ? std::string(timeout_fault) : fault_of(status);
    // The bound is for a process that has left the family and still writes.
    for (int block = 0; block < 64 && child.read_output(result, 0ms); ++block) continue;
  } catch (const std::system_error& error) {
    result.fault = fmt::format("could not be started: {}: {}", words[0], error.code().message());
  }
  return result;
}

HeldSignals::HeldSignals() {
  const std::lock_guard lock(signal_state.mutex);
  if (signal_state.holders++ > 0) return;
  // If whoever started us ignores it, children vanish without leaving their status.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  for (std::size_t index = 0; index < held_signals.size(); ++index) {
    signal_state.handlers_before[index] = std::signal(held_signals[index], note_signal);
    if (signal_state.handlers_before[index] != SIG_IGN) continue;
    static_cast<void>(std::signal(held_signals[index], SIG_IGN));
  }
}

HeldSignals::~HeldSignals() {
  {
    const std::lock_guard lock(signal_state.mutex);
    if (--signal_state.holders == 0) {
      for (std::size_t index = 0; index < held_signals.size(); ++index) {
        static_cast<void>(std::signal(held_signals[index], signal_state.handlers_before[index]));
      }
      if (const int caught = signal_state.caught; caught != 0) {
        static_cast<void>(std::raise(caught));
        // The first process of a container is not ended by its own signals.
        _exit(128 + caught);
      }
    }
  }
  // Start nothing new: the last holder ends the program.
  while (signal_state.caught != 0) std::this_thread::sleep_for(1s);
}

void HeldSignals::check() {
  if (signal_state.caught != 0) throw std::runtime_error("interrupted");
}

}  // namespace sightline::inline platform

#endif
