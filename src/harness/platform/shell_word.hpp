#pragma once

#include <string>

namespace sightline::inline platform {

// A word that a POSIX shell hands on unchanged.
std::string shell_word(const std::string& text);

}  // namespace sightline::inline platform
