#include "runtime/role.hpp"

#include <algorithm>

namespace sightline {
namespace {

std::optional<std::size_t> gate_of(const SightPolicy& sight, std::vector<SpeedGate>& gates) {
  if (sight.min_speed.count == 0) return std::nullopt;
  const SpeedGate gate{sight.min_speed, sight.lose_speed};
  const auto index =
      static_cast<std::size_t>(std::find(gates.begin(), gates.end(), gate) - gates.begin());
  if (index == gates.size()) gates.push_back(gate);
  return index;
}

}  // namespace

Roles::Roles(const Policy& policy, Surroundings& surroundings) {
  for (const Archetype& archetype : policy.archetypes) {
    Role role{&archetype, AwarenessRules(archetype, policy.tick_rate)};
    for (const SightPolicy& sight : archetype.sights) {
      role.sights.emplace_back(sight, policy.tick_rate, surroundings);
      role.gates.push_back(gate_of(sight, gates));
    }
    if (const auto& hearing = archetype.hearing) {
      role.hearing_filter = surroundings.filter_ignoring(hearing->ignores);
      longest_ring = std::max(longest_ring, hearing->rings.back().range);
    }
    for (const Attitude attitude : archetype.detects) {
      role.detected_attitudes |= 1U << static_cast<unsigned>(attitude);
    }
    by_archetype.push_back(std::move(role));
  }
}

}  // namespace sightline
