// For the trace writer, which joins its lines itself for speed. Other JSON is built with json.hpp.
#pragma once

#include <string>
#include <string_view>

namespace sightline::inline platform {

// In quotes.
std::string json_string(std::string_view text);

}  // namespace sightline::inline platform
