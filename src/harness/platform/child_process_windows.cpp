#ifdef _WIN32

#include <uv.h>

#include <array>
#include <utility>

#include "harness/platform/child_process_group.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/shell_word.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline platform {
namespace {

// All its processes end when it is closed, which our own end does too.
HANDLE job_of(HANDLE process) {
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, process);
  return job;
}

// The batch file that the word names, or nothing. As in cmd, a program of that name comes first.
std::filesystem::path find_batch_file(const std::string& word) {
  const std::filesystem::path name = path_from_utf8(word).make_preferred();
  const std::string stated = lower_case(path_text(name.extension()));
  const bool is_stated = stated == ".bat" || stated == ".cmd";
  for (const std::wstring ending : {L".com", L".exe", L".bat", L".cmd"}) {
    std::array<wchar_t, 32768> found{};
    const std::wstring file = is_stated ? name.native() : name.native() + ending;
    if (SearchPathW(nullptr, file.c_str(), nullptr, found.size(), found.data(), nullptr) == 0) {
      continue;
    }
    return is_stated || ending == L".bat" || ending == L".cmd" ? found.data() : L"";
  }
  return {};
}

}  // namespace

SpawnRequest ProcessGroup::prepare(const std::vector<std::string>& words) {
  // libuv cannot start a child suspended. Whatever that starts before it is adopted ends with us.
  [[maybe_unused]] static HANDLE our_own = job_of(GetCurrentProcess());
  const std::u8string batch = find_batch_file(words[0]).u8string();
  if (batch.empty()) return {words};
  // Only cmd runs a batch file, and it has its own rules for quotes.
  std::string line = shell_word({batch.begin(), batch.end()});
  for (std::size_t index = 1; index < words.size(); ++index) line += ' ' + shell_word(words[index]);
  return {{"cmd.exe", "/d", "/s", "/c", '"' + line + '"'}, UV_PROCESS_WINDOWS_VERBATIM_ARGUMENTS};
}

void ProcessGroup::adopt(int child) {
  child_ = child;
  HANDLE process = OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, child);
  job_ = job_of(process);
  CloseHandle(process);
}

void ProcessGroup::kill() {
  const int child = std::exchange(child_, 0);
  if (child == 0) return;
  HANDLE process = OpenProcess(SYNCHRONIZE | PROCESS_TERMINATE, FALSE, child);
  TerminateJobObject(job_, 1);
  TerminateProcess(process, 1);  // In case the system refused the job.
  WaitForSingleObject(process, 5000);
  CloseHandle(process);
  CloseHandle(job_);
}

}  // namespace sightline::inline platform

#endif
