// A scenario's values as a file that reads well.
#pragma once

#include <filesystem>
#include <string>

#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

// All but its expectations, for a file in `folder`. The policy and the level's files are named as
// in `source`, the top-level map that the scenario first came from, so that later edits to them
// reach the new file too. A box that is never present is left out.
std::string scenario_yaml(const Scenario& scenario, const Field& source,
                          const std::filesystem::path& folder);

// A value on one line, with `$name` filled in.
std::string flow_text(const Field& field);
// A key and its value as whole lines.
std::string entry_text(const Field& entry, std::size_t indent);
// The same for a value that may be a path, which is rewritten for a file in `folder`.
std::string file_entry_text(const Field& entry, std::size_t indent,
                            const std::filesystem::path& folder);

// "1.25s".
std::string yaml_time(Nanoseconds time);

}  // namespace sightline::inline scenario
