// Requirements files that no policy owns, and which nothing would therefore check.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/suite/gaps.hpp"

namespace sightline::inline suite {

// Of `requirements`, those that lie beside no policy of their name; and beside each of `policies`,
// such files as seem meant for it.
std::vector<Gap> stray_requirements(const std::vector<std::filesystem::path>& requirements,
                                    const std::vector<std::filesystem::path>& policies);

}  // namespace sightline::inline suite
