// A log that is a table of cells.
#pragma once

#include "harness/logs/log_table.hpp"

namespace sightline::inline logs {

// Takes the line as the table's header if one of its cells names the times. That also decides the
// separator.
bool read_csv_header(std::string_view line, const NamesTime& names_time, LogTable& table);

// Reads the text that follows the header.
void read_csv_rows(std::string_view text, LogTable& table);

}  // namespace sightline::inline logs
