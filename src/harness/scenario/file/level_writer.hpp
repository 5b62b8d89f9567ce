#pragma once

#include <filesystem>
#include <optional>

#include "harness/platform/yaml_writer.hpp"
#include "harness/scenario/file/unmatched_names.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

// The entry `level`, if there is anything in it, for a file in `folder`. Meshes are copied from
// `source`, the `level` that they were read from. A box or volume that is never present is left
// out.
void write_level(YamlWriter& out, const Scenario& scenario, const std::optional<Field>& source,
                 const std::filesystem::path& folder);

// Those of all that write_level writes.
NameSet written_layers(const Scenario& scenario);

// How a file in `folder` names this one.
std::string path_from_folder(const std::filesystem::path& file,
                             const std::filesystem::path& folder);

}  // namespace sightline::inline scenario
