#ifndef _WIN32

#include <sys/wait.h>
#include <uv.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <utility>

#include "harness/platform/child_process_group.hpp"

namespace sightline::inline platform {
namespace {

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

}  // namespace

SpawnRequest ProcessGroup::prepare(const std::vector<std::string>& words,
                                   const std::filesystem::path& /*folder*/) {
  // libuv learns of the child's end by this signal, which whoever started us may have blocked.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  return {words, UV_PROCESS_DETACHED};  // It leads a process group of its own.
}

void ProcessGroup::adopt(int child) {
  child_ = child;
}

void ProcessGroup::kill() {
  const pid_t child = std::exchange(child_, 0);
  if (child == 0) return;
  siginfo_t news{};
  const bool is_running =
      waitid(P_PID, child, &news, WEXITED | WNOHANG | WNOWAIT) == 0 && news.si_pid == 0;
  // Or a script would go on to its next line when the program that it waits for is killed.
  ::kill(-child, SIGSTOP);
  if (is_running) kill_descendants(child);
  ::kill(-child, SIGKILL);
  while (is_running && waitid(P_PID, child, &news, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
  }
}

}  // namespace sightline::inline platform

#endif
