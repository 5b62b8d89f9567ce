#pragma once

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {

// A small scenario in which a requirement is broken, with the promise as its expectation.
std::optional<Scenario> find_counterexample(const ScenarioGenerator& generator,
                                            const Requirement& requirement);

}  // namespace sightline::inline cmd_certify
