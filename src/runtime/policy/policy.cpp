#include "runtime/policy/policy.hpp"

#include <algorithm>

#include "runtime/core/trigonometry.hpp"

namespace sightline::inline policy {
namespace {

// More than the roundings of an apex and of the distances on either side of a comparison.
constexpr Micrometres rounding_margin{2 * thousand};

// Of a cone's points, the farthest from the eye is on the rim of its far end, or is the apex.
Micrometres reach_of(const SightPolicy& sight, Micrometres range, Nanodegrees fov) {
  const Micrometres offset = sight.range_offset();
  if (offset.count == 0) return range;
  const Nanodegrees half = sight.vertical_fov == round_cone
                               ? std::min(Nanodegrees{fov.count / 2 + million}, degrees(180))
                               : degrees(180);
  const Millimetres to_rim = distance({offset.count, 0, 0}, turn(rotation(half), range, {}));
  return std::max(to_micrometres(to_rim), offset) + rounding_margin;
}

}  // namespace

Micrometres SightPolicy::reach() const {
  return reach_of(*this, range, fov);
}

Micrometres SightPolicy::lose_reach() const {
  return std::max(reach(), reach_of(*this, lose_range, lose_fov));
}

Micrometres SightPolicy::least_distance() const {
  if (range_offset().count == 0) return min_range;
  return std::max(min_range - range_offset() - rounding_margin, Micrometres{});
}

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
