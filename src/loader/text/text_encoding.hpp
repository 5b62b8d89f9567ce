#pragma once

#include <string>
#include <string_view>

#include "runtime/core/error.hpp"

namespace sightline::inline loader {

// A text file's bytes as UTF-8 with LF line ends and no byte-order mark. UTF-16 needs its mark.
// Throws an InputError, with the place in `file`, for other encodings and for control characters.
std::string decode_text(std::string bytes, const std::string& file);

// Columns count characters.
Place place_of(std::string_view text, std::size_t offset, const std::string& file);

// Whether text is valid UTF-8 without control characters.
bool is_printable(std::string_view text);

inline constexpr std::size_t max_name_size = 200;
bool is_name(std::string_view text);

// Without the spaces, no-break spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

}  // namespace sightline::inline loader
