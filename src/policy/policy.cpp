#include "policy/policy.hpp"

#include <algorithm>

namespace sightline {

bool Archetype::needs_navmesh() const {
  return (hearing && hearing->propagation == Propagation::navmesh) ||
         std::any_of(sights.begin(), sights.end(),
                     [](const SightPolicy& sight) { return sight.los == LineOfSight::navmesh; });
}

Attitude Policy::attitude(const std::string& team, const std::string& other) const {
  for (const AttitudeRule& rule : attitudes) {
    if (std::minmax(rule.teams[0], rule.teams[1]) == std::minmax(team, other)) return rule.is;
  }
  return team == other ? Attitude::friendly : Attitude::hostile;
}

bool forms_pair(const Policy& policy, const ActorSpec& observer, const ActorSpec& target) {
  if (!observer.archetype || observer.name == target.name) return false;
  const std::vector<Attitude>& detects = policy.archetypes[*observer.archetype].detects;
  return std::count(detects.begin(), detects.end(), policy.attitude(observer.team, target.team)) >
         0;
}

}  // namespace sightline
