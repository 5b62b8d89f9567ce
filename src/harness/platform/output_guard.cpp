#include "harness/platform/output_guard.hpp"

#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "harness/platform/files.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline platform {
namespace {

namespace fs = std::filesystem;

using ProtectedFiles = std::map<fs::path, std::string_view>;

struct GuardState {
  std::mutex mutex;
  std::function<bool(const fs::path&)> is_golden;  // Null while there is no guard.
  ProtectedFiles files;
  fs::path announced;
  std::string_view announced_as;  // What protects it, if anything.
} guard;

[[noreturn]] void refuse_output(const fs::path& path, std::string_view what) {
  throw InputError({path_text(path)}, "this is " + std::string(what) + "; write to another file");
}

// Only the system knows whether two names are one file. The sizes spare asking it of every pair.
std::multimap<std::uintmax_t, ProtectedFiles::const_iterator> protected_by_size() {
  std::multimap<std::uintmax_t, ProtectedFiles::const_iterator> sizes;
  std::error_code absent;
  for (auto file = guard.files.begin(); file != guard.files.end(); ++file) {
    sizes.emplace(fs::file_size(file->first, absent), file);
  }
  return sizes;
}

}  // namespace

OutputGuard::OutputGuard(std::function<bool(const fs::path&)> is_golden) {
  const std::lock_guard lock(guard.mutex);
  guard.is_golden = std::move(is_golden);
}

OutputGuard::~OutputGuard() {
  const std::lock_guard lock(guard.mutex);
  guard.is_golden = nullptr;
  guard.files.clear();
  guard.announced.clear();
  guard.announced_as = {};
}

void protect_file(const fs::path& path, std::string_view what) {
  const std::lock_guard lock(guard.mutex);
  if (!guard.is_golden) return;
  guard.files.emplace(path, what);
  std::error_code absent;
  if (!guard.announced.empty() && fs::equivalent(path, real_path(guard.announced), absent)) {
    guard.announced_as = what;
  }
}

void announce_output(const fs::path& path) {
  check_outputs({&path, 1});
  std::error_code absent;
  const std::lock_guard lock(guard.mutex);
  if (guard.is_golden && !fs::is_other(path, absent)) guard.announced = path;
}

void check_outputs(std::span<const fs::path> paths, Goldens goldens) {
  const std::lock_guard lock(guard.mutex);
  if (!guard.is_golden) return;
  if (!guard.announced_as.empty()) refuse_output(guard.announced, guard.announced_as);
  std::multimap<std::uintmax_t, ProtectedFiles::const_iterator> sizes;
  for (const fs::path& path : paths) {
    std::error_code absent;
    const fs::path file = real_path(path);
    if (!fs::is_regular_file(file, absent)) continue;
    if (goldens == Goldens::kept && (guard.is_golden(path) || guard.is_golden(file))) {
      refuse_output(path, "a golden, which only 'sightline test --update' replaces");
    }
    if (sizes.empty()) sizes = protected_by_size();
    for (auto [entry, end] = sizes.equal_range(fs::file_size(file, absent)); entry != end;
         ++entry) {
      const auto& [other, what] = *entry->second;
      if (fs::equivalent(file, other, absent)) refuse_output(path, what);
    }
  }
}

}  // namespace sightline::inline platform
