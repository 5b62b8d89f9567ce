// Tells the formats of a log apart by their content.
#pragma once

#include "harness/logs/log_table.hpp"

namespace sightline::inline logs {

// What becomes of a last line that a game was still writing when it stopped.
enum class CutEnd : bool { refused, dropped };

// `time_key` is the column_key of the column of times, or empty for any of its usual names.
// `file` names the log in errors.
LogTable parse_log(std::string bytes, const std::string& file, const std::string& time_key,
                   CutEnd cut_end);

}  // namespace sightline::inline logs
