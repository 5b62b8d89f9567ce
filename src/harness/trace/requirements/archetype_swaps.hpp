// Which archetypes one observer can be in turn, if every condition of the policy held at some time.
#pragma once

#include <vector>

#include "runtime/policy/policy.hpp"

namespace sightline::inline trace {

// In the policy's order.
using Archetypes = std::vector<const Archetype*>;

// Takes only the policy's own archetypes, and no copies of them. Each list includes the one given.
class ArchetypeSwaps {
 public:
  // With `any`, the game may swap any archetype for any other.
  ArchetypeSwaps(const Policy& policy, bool any);

  const Archetypes& later(const Archetype& one) const { return later_[index_of(one)]; }
  const Archetypes& earlier(const Archetype& one) const { return earlier_[index_of(one)]; }
  // All that an observer of this archetype can have been, or can become.
  Archetypes earlier_and_later(const Archetype& one) const;

 private:
  std::size_t index_of(const Archetype& one) const {
    return any_ ? 0 : static_cast<std::size_t>(&one - first_);
  }

  const Archetype* first_;
  bool any_;
  std::vector<Archetypes> later_;
  std::vector<Archetypes> earlier_;
};

}  // namespace sightline::inline trace
