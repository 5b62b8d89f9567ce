// A log that is JSON: one object to a line, or one document with lists of objects.
#pragma once

#include "harness/logs/log_table.hpp"

namespace sightline::inline logs {

// `text` begins on `first_line` of the file. In one document, the rows are the objects of its
// outermost lists, and a column "(list)" holds the key of each row's list.
void read_json_rows(std::string_view text, int first_line, LogTable& table);

}  // namespace sightline::inline logs
