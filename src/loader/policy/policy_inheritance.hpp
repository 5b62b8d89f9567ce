// Archetypes that extend others.
#pragma once

#include "loader/yaml/field.hpp"

namespace sightline::inline loader {

inline constexpr std::size_t most_archetypes = 10'000;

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
