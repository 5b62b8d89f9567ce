#ifdef _WIN32

#include <windows.h>

#include <array>
#include <memory>
#include <mutex>
#include <system_error>

#include "harness/platform/child_process.hpp"
#include "harness/platform/files.hpp"

namespace sightline::inline platform {
namespace {

struct Close {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, Close>;

void require(bool succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

// The C runtime splits this into the same words: only backslashes before a quote are special.
std::wstring command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\').append("\"");
  }
  return path_from_utf8(line).wstring();
}

// All its processes end when the job is closed, which Ctrl-C does too by ending us.
struct Child {
  explicit Child(const std::vector<std::string>& words) : job(CreateJobObjectW(nullptr, nullptr)) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    require(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                           sizeof limits));
    // Another thread's child must not inherit the pipe.
    static std::mutex starting;
    const std::lock_guard lock(starting);
    STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    HANDLE read_end = nullptr;
    require(CreatePipe(&read_end, &startup.hStdOutput, nullptr, 1 << 16));
    output.reset(read_end);
    const Handle write_end(startup.hStdError = startup.hStdOutput);
    require(SetHandleInformation(write_end.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));

    PROCESS_INFORMATION started{};
    require(CreateProcessW(nullptr, command_line(words).data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED, nullptr, nullptr, &startup, &started));
    process.reset(started.hProcess);
    const Handle thread(started.hThread);
    const bool is_held = AssignProcessToJobObject(job.get(), process.get());
    if (!is_held) TerminateProcess(process.get(), 1);
    require(is_held);
    ResumeThread(thread.get());
  }

  bool read_output(ChildResult& result) const {
    std::array<char, 16384> block{};
    DWORD size = 0;
    if (!PeekNamedPipe(output.get(), nullptr, 0, nullptr, &size, nullptr) || size == 0)
      return false;
    if (!ReadFile(output.get(), block.data(), DWORD{sizeof block}, &size, nullptr)) return false;
    result.add_output({block.data(), size});
    return true;
  }

  Handle job;
  Handle output;
  Handle process;
};

}  // namespace

ChildResult run_child(const std::vector<std::string>& words, std::chrono::nanoseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  ChildResult result;
  try {
    const Child child(words);
    while (WaitForSingleObject(child.process.get(), child.read_output(result) ? 0 : 10) ==
           WAIT_TIMEOUT) {
      if (std::chrono::steady_clock::now() <= deadline) continue;
      result.fault = timeout_fault;
      break;
    }
    DWORD status = 0;
    require(GetExitCodeProcess(child.process.get(), &status));
    if (status != 0 && result.fault.empty()) {
      result.fault = "exited with status " + std::to_string(status);
    }
    TerminateJobObject(child.job.get(), 1);
    WaitForSingleObject(child.process.get(), 5000);
    while (child.read_output(result)) continue;
  } catch (const std::system_error& error) {
    result.fault = "could not be started: " + words[0] + ": " + error.code().message();
  }
  return result;
}

// The job object ends the children, so nothing need be held back.
HeldSignals::HeldSignals() = default;
HeldSignals::~HeldSignals() = default;
void HeldSignals::check() {}

}  // namespace sightline::inline platform

#endif
