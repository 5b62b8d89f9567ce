// Where goldens lie.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sightline::inline scenario {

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

// The bake that a golden rests on lies beside it.
inline constexpr std::string_view kept_bake_ending = ".baked.navmesh";
std::filesystem::path kept_bake_path(std::filesystem::path golden);

}  // namespace sightline::inline scenario
