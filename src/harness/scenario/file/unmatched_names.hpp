// Layers, teams, channels, stances and kinds of noise are free text: a misspelt one is legal, and
// makes its rule do nothing.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

using NameSet = std::set<std::string_view>;

enum class Doubt : std::uint8_t {
  typo,             // Of its one candidate.
  not_in_policy,    // Where alone its match could be.
  not_in_scenario,  // Another scenario may hold its match.
};

struct UnmatchedName {
  std::string_view kind;
  std::string_view key;  // Under which it stands; empty for any.
  std::string_view name;
  std::vector<std::string_view> candidates;  // What may have been meant; never empty.
  Doubt doubt;
};

// The views point into the scenario and `layers`, which are those of its level.
std::vector<UnmatchedName> unmatched_names(const Scenario& scenario, const NameSet& layers);

}  // namespace sightline::inline scenario
