#pragma once

#include <optional>

#include "harness/platform/yaml_writer.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

// One entry of `actors`. Its `behavior` is copied from `source`, the entry that it was read from.
// So is `walk`, the `path` of that entry, in place of its keyframes.
void write_actor(YamlWriter& out, const Actor& actor, const Scenario& scenario,
                 const std::optional<Field>& source, const std::optional<Field>& walk);

// An entry's `path`, if it is a walk that means the same in any file with this level.
std::optional<Field> portable_walk(const Field& source);

}  // namespace sightline::inline scenario
