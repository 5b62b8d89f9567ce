#include "harness/trace/requirements/archetype_swaps.hpp"

#include <algorithm>
#include <iterator>

#include "harness/scenario/reachable_behavior.hpp"

namespace sightline::inline trace {

ArchetypeSwaps::ArchetypeSwaps(const Policy& policy, bool any)
    : first_(policy.archetypes.data()),
      any_(any),
      later_(any ? 1 : policy.archetypes.size()),
      earlier_(later_.size()) {
  for (std::uint32_t from = 0; from < policy.archetypes.size(); ++from) {
    if (any) {
      later_[0].push_back(first_ + from);
      earlier_[0].push_back(first_ + from);
      continue;
    }
    for (const std::uint32_t to : reachable_from(policy, from).archetypes) {
      later_[from].push_back(first_ + to);
      earlier_[to].push_back(first_ + from);
    }
  }
}

Archetypes ArchetypeSwaps::earlier_and_later(const Archetype& one) const {
  Archetypes both;
  std::ranges::set_union(earlier(one), later(one), std::back_inserter(both));
  return both;
}

}  // namespace sightline::inline trace
