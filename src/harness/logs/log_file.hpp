// Tells the formats of a log apart by their content.
#pragma once

#include "harness/logs/log_table.hpp"

namespace sightline::inline logs {

// `time_key` is the column_key of the column of times, or empty for any of its usual names.
// `file` names the log in errors.
LogTable parse_log(std::string bytes, const std::string& file, const std::string& time_key);

}  // namespace sightline::inline logs
