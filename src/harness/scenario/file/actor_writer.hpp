#pragma once

#include <optional>

#include "harness/platform/yaml_writer.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

// One entry of `actors`. Its `behavior` is copied from `source`, the entry that it was read from.
void write_actor(YamlWriter& out, const Actor& actor, const Scenario& scenario,
                 const std::optional<Field>& source);

}  // namespace sightline::inline scenario
