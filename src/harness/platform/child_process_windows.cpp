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

bool is_batch_file(const std::filesystem::path& file) {
  const std::string ending = lower_case(path_text(file.extension()));
  return ending == ".bat" || ending == ".cmd";
}

// What cmd would start for the name, or nothing. A name without a folder is looked for on the PATH.
std::filesystem::path find_program(std::filesystem::path name) {
  name.make_preferred();
  for (const std::wstring ending : {L".com", L".exe", L".bat", L".cmd"}) {
    std::array<wchar_t, 32768> found{};
    const std::wstring file = is_batch_file(name) ? name.native() : name.native() + ending;
    if (SearchPathW(nullptr, file.c_str(), nullptr, found.size(), found.data(), nullptr) != 0) {
      return found.data();
    }
  }
  return {};
}

}  // namespace

SpawnRequest ProcessGroup::prepare(const std::vector<std::string>& words,
                                   const std::filesystem::path& folder) {
  // libuv cannot start a child suspended. Whatever that starts before it is adopted ends with us.
  [[maybe_unused]] static HANDLE our_own = job_of(GetCurrentProcess());
  const std::filesystem::path name = path_from_utf8(words[0]);
  std::filesystem::path program = find_program(folder / name);
  if (program.empty()) program = find_program(name);
  if (!is_batch_file(program)) return {words};
  const std::u8string batch = program.u8string();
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
