// Archetypes that extend others.
#pragma once

#include "loader/yaml/yaml_merge.hpp"

namespace sightline::inline loader {

inline constexpr std::size_t most_archetypes = 10'000;

// Whether the child says in another way what this key of its base says. The path starts below an
// archetype, and `child` is the map that would hold the key.
bool is_restated(const Field& child, MergePath path);

// A policy in which each archetype states all that it inherits, and no `extends`. Every value keeps
// the place where it was written. The policy's own tree must outlive this.
class InheritedPolicy {
 public:
  explicit InheritedPolicy(const Field& policy);

  const Field& field() const { return field_; }

 private:
  YamlTree nodes_;
  Field field_;
};

}  // namespace sightline::inline loader
