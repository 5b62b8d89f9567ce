#include "harness/platform/temp_folder.hpp"

#include <fmt/format.h>

#include <random>

namespace sightline::inline platform {

TempFolder::TempFolder() {
  namespace fs = std::filesystem;
  const fs::path parent = fs::absolute(fs::temp_directory_path());
  std::random_device random;
  const InterruptLock lock;
  while (path_.empty()) {
    const fs::path path = parent / fmt::format("sightline-{:08x}{:08x}", random(), random());
    if (fs::create_directory(path)) path_ = path;
  }
  fs::permissions(path_, fs::perms::group_write | fs::perms::others_write,
                  fs::perm_options::remove);
}

}  // namespace sightline::inline platform
