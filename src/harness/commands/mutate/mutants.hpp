// The small changes that can be made to the values which a policy states.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/commands/certify/generator/parameters.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline cmd_mutate {

struct Mutation {
  Place place;
  std::string archetype;  // Empty for a key of the whole policy.
  KeyPath key;            // Below the archetype.
  std::string before;
  std::string after;
  std::vector<std::string> route;  // The keys, and the indices in lists, that lead to the value.
  std::optional<std::vector<std::string>> items;  // Of the new value, if it is a list.

  // "guard.sight.main.range: 10m -> 11m".
  std::string text() const;
};

// `policy` is what was read from `field`.
std::vector<Mutation> mutations_of(const Field& field, const Policy& policy);

// Reads an edited copy of the tree. Throws an InputError if that is not a valid policy.
Policy mutated(const Field& field, const Mutation& mutation);

// Why no scenario's expectations can tell the two apart, if that is known.
std::optional<std::string> why_equivalent(const Policy& policy, const Policy& mutant,
                                          const Mutation& mutation);

}  // namespace sightline::inline cmd_mutate
