#pragma once

#include <string_view>

namespace sightline::inline platform {

// Whether all of the text fits. '*' stands for any text, and every other letter for itself: names
// hold brackets and backslashes, which fnmatch would read as patterns.
bool matches_glob(std::string_view text, std::string_view pattern);

}  // namespace sightline::inline platform
