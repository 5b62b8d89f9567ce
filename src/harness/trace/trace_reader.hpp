#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "harness/platform/files.hpp"
#include "harness/trace/trace.hpp"

namespace sightline::inline trace {

// A trace file's text, with LF line ends and no byte-order mark.
std::string read_trace_text(const std::filesystem::path& path, ReadAs role = ReadAs::input);

// Refuses, with the line, all that is not a whole trace of a version that we know.
// A client view is refused unless it is asked for: a check of awareness would pass on it.
Trace parse_trace(std::string_view text, const std::string& file, bool takes_client_view = false);

class JsonLine;

// What our traces and those of games have in common. `read_next` returns true for the end line.
void read_format(JsonLine& line, std::string_view format, int newest_version);
void read_trace_lines(std::string_view text, const std::string& file,
                      const std::function<void(JsonLine&)>& read_first,
                      const std::function<bool(JsonLine&)>& read_next);

}  // namespace sightline::inline trace
