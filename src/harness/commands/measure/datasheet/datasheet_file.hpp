// A datasheet as JSON, which is also how it is stored.
#pragma once

#include <string>

#include "harness/commands/measure/datasheet/datasheet.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline cmd_measure {

inline constexpr std::string_view datasheet_format = "sightline-datasheet";

// With a line for each figure, so that a change reads well in a diff.
std::string datasheet_json(const Datasheet& sheet);

// At most 100 rates, and figures of at most a million.
Datasheet read_datasheet(const Field& top);

}  // namespace sightline::inline cmd_measure
