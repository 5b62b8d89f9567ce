#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sightline::inline loader {

// "unknown KIND 'TEXT'; ...", going on with the nearest of the known names, or else with a few.
std::string unknown_name(std::string_view kind, std::string_view text,
                         std::span<const std::string_view> known);

}  // namespace sightline::inline loader
