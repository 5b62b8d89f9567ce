// The names that behaviour uses, by what it does with them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "runtime/behavior/names.hpp"

namespace sightline::inline scenario {

struct BehaviorMentions {
  std::vector<NameRef> tested_tags;
  std::set<std::string> given_tags;
  std::set<std::string> graphs;
};

// The policy must have behaviour.
BehaviorMentions behavior_mentions(const Policy& policy);

// Adds those that the scenario itself gives.
void collect_given_tags(const Scenario& scenario, std::set<std::string>& tags);

}  // namespace sightline::inline scenario
