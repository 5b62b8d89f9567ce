// Any bytes as text that a report can hold.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace sightline::inline platform {

using Escapes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// A file's name and a game's output may hold any bytes, and one bad byte spoils a whole report.
std::string as_utf8(std::string_view bytes);
std::string escaped(std::string text, Escapes escapes);
// XML has no way to write most control characters, U+FFFE or U+FFFF, and pugixml would try.
std::string xml_characters(std::string_view bytes);
std::string base64(std::string_view bytes);

}  // namespace sightline::inline platform
