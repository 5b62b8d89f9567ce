#include "runtime/policy/policy.hpp"

#include <algorithm>

namespace sightline::inline policy {

std::optional<StanceId> Body::find_stance(std::string_view name) const {
  for (StanceId stance = 0; stance <= stances.size(); ++stance) {
    if (stance_name(stance) == name) return stance;
  }
  return std::nullopt;
}

bool Archetype::follows_alertness() const {
  const auto depends_on_it = [](const auto& sense) { return !holds_always(sense.when); };
  return std::any_of(sights.begin(), sights.end(), depends_on_it) ||
         (hearing && std::any_of(hearing->rings.begin(), hearing->rings.end(), depends_on_it));
}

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

std::vector<std::string> Policy::noise_kinds() const {
  std::vector<std::string> kinds;
  for (const Archetype& archetype : archetypes) {
    if (!archetype.hearing) continue;
    for (const Ring& ring : archetype.hearing->rings) {
      kinds.insert(kinds.end(), ring.kinds.begin(), ring.kinds.end());
    }
  }
  std::sort(kinds.begin(), kinds.end());
  kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
  return kinds;
}

NoiseKind find_noise_kind(const std::vector<std::string>& kinds, std::string_view name) {
  const auto found = std::lower_bound(kinds.begin(), kinds.end(), name);
  if (found == kinds.end() || *found != name) return 0;
  return static_cast<NoiseKind>(found - kinds.begin()) + 1;
}

bool forms_pair(const Policy& policy, const ActorSpec& observer, const ActorSpec& target) {
  if (!observer.archetype || observer.name == target.name) return false;
  const std::vector<Attitude>& detects = policy.archetypes[*observer.archetype].detects;
  return std::count(detects.begin(), detects.end(), policy.attitude(observer.team, target.team)) >
         0;
}

}  // namespace sightline::inline policy
