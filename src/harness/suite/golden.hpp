// Where goldens lie, and checking and updating them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "harness/platform/outputs.hpp"
#include "harness/trace/failure.hpp"
#include "runtime/core/space.hpp"

namespace sightline::inline suite {

// The folder that holds the goldens of the scenarios in `folder`.
std::filesystem::path golden_folder(const std::filesystem::path& folder);
// Whether that folder's sub-folders hold those of the sub-folders.
bool is_under_scenarios(const std::filesystem::path& folder);

std::filesystem::path golden_path(const std::filesystem::path& scenario,
                                  const std::string& case_name);
// Of the game's own trace, beside that of the model.
std::filesystem::path game_golden_path(std::filesystem::path golden);

// Whether the file is where some scenario's golden would be.
bool lies_among_goldens(const std::filesystem::path& file);

std::optional<Failure> check_golden(const std::filesystem::path& golden, const std::string& trace,
                                    Space space = Space::sightline);

// Writes only a golden that changes, and then says what moved.
std::optional<std::string> update_golden(const std::filesystem::path& golden,
                                         const std::string& trace, OutputSet& updates);

}  // namespace sightline::inline suite
