// The policies under some paths.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/suite/gaps.hpp"

namespace sightline::inline cmd_certify {

struct FoundPolicies {
  // In a folder, whatever is neither a scenario nor requirements counts, so that a policy with a
  // typo is refused and not left out.
  std::vector<std::filesystem::path> files;
  std::vector<Gap> strays;  // Requirements that no policy owns.
};

// Throws an InputError if a path does not exist, or there is no policy.
FoundPolicies find_policies(const std::vector<std::filesystem::path>& paths);

}  // namespace sightline::inline cmd_certify
