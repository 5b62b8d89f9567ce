// Checking and updating goldens.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "harness/platform/outputs.hpp"
#include "harness/scenario/file/golden_path.hpp"
#include "harness/trace/failure.hpp"
#include "runtime/core/space.hpp"

namespace sightline::inline suite {

std::optional<Failure> check_golden(const std::filesystem::path& golden, const std::string& trace,
                                    Space space = Space::sightline);

// Writes only a golden that changes, and then says what moved.
std::optional<std::string> update_golden(const std::filesystem::path& golden,
                                         const std::string& trace, OutputSet& updates);

}  // namespace sightline::inline suite
