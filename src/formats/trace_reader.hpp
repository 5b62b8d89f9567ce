#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "formats/trace.hpp"

namespace sightline {

// A trace file's text, with LF line ends and no byte-order mark.
std::string read_trace_text(const std::filesystem::path& path);

// Refuses, with the line, all that is not a whole trace of a version that we know.
Trace parse_trace(std::string_view text, const std::string& file);

}  // namespace sightline
