#pragma once

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {

// A small scene in which a requirement is broken, and the promise as an entry of `expect`.
struct Counterexample {
  Scene scene;
  std::string expectation;
};

std::optional<Counterexample> find_counterexample(const ScenarioGenerator& shop,
                                                  const Requirement& requirement);

}  // namespace sightline::inline cmd_certify
