#include "harness/route/paces.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace sightline::inline route {
namespace {

using Speeds = std::set<MicrometresPerSecond, std::greater<>>;

void add_creeps(const SightPolicy& sight, MicrometresPerSecond fastest, Speeds& speeds) {
  // Speeds are measured to the nearest millimetre a second.
  constexpr MicrometresPerSecond margin{2'000};
  const auto add_below = [&](MicrometresPerSecond limit) {
    if (limit > margin && limit <= fastest + margin) speeds.insert(limit - margin);
  };
  add_below(sight.min_speed);
  add_below(sight.lose_speed);
  for (const auto& knot : sight.gain_by_speed) {
    if (knot.factor < factor_at(sight.gain_by_speed, fastest)) add_below(knot.place);
  }
}

}  // namespace

std::vector<Pace> paces_of(const Policy& policy, const std::vector<Gait>& gaits) {
  Speeds own;
  for (const Gait& gait : gaits) own.insert(gait.speed);
  Speeds speeds = own;
  for (const Archetype& archetype : policy.archetypes) {
    for (const SightPolicy& sight : archetype.sights) add_creeps(sight, *own.begin(), speeds);
  }
  std::vector<Pace> paces;
  for (const MicrometresPerSecond speed : speeds) {
    Pace& pace = paces.emplace_back(Pace{.speed = speed, .is_creep = !own.contains(speed)});
    for (const Gait& gait : gaits) {
      if (gait.speed >= speed) pace.stances.push_back(gait.stance);
    }
  }
  return paces;
}

}  // namespace sightline::inline route
