#include "scenario/features.hpp"

namespace sightline {
namespace {

using std::ranges::any_of;

bool sight_uses(const SightPolicy& sight, Feature feature, TickRate rate) {
  switch (feature) {
    case Feature::layers:
      return !sight.ignores.empty();
    case Feature::lose_cone:
      return sight.lose_range != sight.range || sight.lose_fov != sight.fov;
    case Feature::speed_gate:
      return sight.min_speed.count > 0;
    case Feature::interval:
      return sight.interval_ticks(rate).count > 1;
    case Feature::meter:
      return sight.gain != instant;
    default:
      return false;
  }
}

bool has_body_points(const Body& body) {
  return body.points.size() > 1 || any_of(body.points, [](const BodyPoint& point) {
           return point.forward.count != 0 || point.right.count != 0;
         });
}

bool observer_uses(const Scenario& scenario, const Actor& observer, Feature feature) {
  const Archetype& archetype = scenario.policy->archetypes[*observer.spec.archetype];
  if (any_of(archetype.sights, [&](const SightPolicy& sight) {
        return sight_uses(sight, feature, scenario.tick_rate());
      })) {
    return true;
  }
  switch (feature) {
    case Feature::navmesh:
      return archetype.needs_navmesh();
    case Feature::layers:
      return archetype.hearing && !archetype.hearing->ignores.empty();
    case Feature::pitch:
      return any_of(observer.motion.pitch, [](const auto& key) { return key.value.count != 0; });
    case Feature::body_points:
      return any_of(scenario.actors, [&](const Actor& target) {
        return has_body_points(target.spec.body) &&
               forms_pair(*scenario.policy, observer.spec, target.spec);
      });
    case Feature::several_sights:
      return archetype.sights.size() > 1;
    case Feature::delays:
      return (archetype.acquire.delay + archetype.reacquire.delay + archetype.release.delay).count >
             0;
    case Feature::samples:
      return archetype.acquire.samples > 1 || archetype.reacquire.samples > 1;
    case Feature::meter:
      return archetype.meter.decay != instant || archetype.meter.decay_delay.count > 0;
    case Feature::hearing:
      return archetype.hearing && !scenario.noises.empty();
    case Feature::touch:
      return archetype.touch;
    case Feature::alerts:
      return archetype.alerts.has_value();
    default:
      return false;
  }
}

}  // namespace

bool uses(const Scenario& scenario, Feature feature) {
  if (feature == Feature::doors) return !scenario.doors.empty();
  if (feature == Feature::damage) return !scenario.damage.empty();
  return any_of(scenario.actors, [&](const Actor& actor) {
    return actor.spec.archetype && observer_uses(scenario, actor, feature);
  });
}

}  // namespace sightline
