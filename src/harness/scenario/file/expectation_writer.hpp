#pragma once

#include "harness/platform/yaml_writer.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

// One item of `expect`.
void write_expectation(YamlWriter& out, const Expectation& expectation, const Scenario& scenario);

}  // namespace sightline::inline scenario
