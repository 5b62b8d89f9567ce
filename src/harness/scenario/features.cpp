#include "harness/scenario/features.hpp"

#include "harness/level/level_reader.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline scenario {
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
      return uses_feature(sight, word(feature));
  }
}

bool is_turned(const std::vector<Keyframe<Millidegrees>>& channel) {
  return any_of(channel, [](const auto& key) { return key.value.count != 0; });
}

template <class Change>
bool has_cue(const Scenario& scenario) {
  return any_of(scenario.cues,
                [](const Cue& cue) { return std::holds_alternative<Change>(cue.change); });
}

bool has_links(const Scenario& scenario) {
  // A generated scenario has only a recipe until it is played.
  return (scenario.level.navmesh && !scenario.level.navmesh->links().empty()) ||
         (scenario.recipe && !scenario.recipe->links.empty());
}

bool anybody_leans(const Scenario& scenario) {
  return any_of(scenario.cues, [&](const Cue& cue) {
    const auto* change = std::get_if<SetStance>(&cue.change);
    return change != nullptr && change->stance != 0 &&
           scenario.actors[cue.actor].spec.body.stances[change->stance - 1].leans();
  });
}

bool world_uses(const Scenario& scenario, Feature feature) {
  switch (feature) {
    case Feature::doors:
      return any_of(scenario.doors,
                    [](const Door& door) { return !door.moves() || !is_always(door.present); });
    case Feature::moving_objects:
      return any_of(scenario.doors, &Door::moves);
    case Feature::npc_doors:
      return any_of(scenario.doors, [](const Door& door) { return door.npcs_open.has_value(); });
    case Feature::links:
      return scenario.behavior && has_links(scenario);
    case Feature::damage:
      return !scenario.damage.empty();
    case Feature::hidden_damage:
      return any_of(scenario.damage, &Damage::hidden);
    case Feature::stances:
      return has_cue<SetStance>(scenario);
    case Feature::volumes:
    case Feature::muffling_doors:
      return any_of(scenario.volumes, [&](const PlacedVolume& placed) {
        return (placed.volume.kind == VolumeKind::door) == (feature == Feature::muffling_doors);
      });
    case Feature::thin_smoke:
    case Feature::see_out:
    case Feature::stops_touch:
      return any_of(scenario.volumes,
                    [&](const PlacedVolume& placed) { return has_option(placed.volume, feature); });
    case Feature::lean:
      return anybody_leans(scenario);
    case Feature::clues:
      return any_of(scenario.actors,
                    [](const Actor& actor) { return actor.spec.kind != ActorKind::character; });
    case Feature::presence:
      return any_of(scenario.actors, [](const Actor& actor) {
        return !is_always(actor.present) || !actor.disabled.empty();
      });
    case Feature::forgetting:
      return has_cue<Forget>(scenario);
    case Feature::sides:
      return has_cue<SetTeam>(scenario) || has_cue<AttitudeRule>(scenario);
    case Feature::behavior:
      return scenario.behavior != nullptr;
    case Feature::save_load:
    case Feature::respawn:
    case Feature::stall:
      return any_of(scenario.interruptions,
                    [&](const Interruption& one) { return word(one.kind) == word(feature); });
    case Feature::scene:
      return !scenario.scene.empty();
    case Feature::stagger:
      return scenario.stagger && uses(scenario, Feature::interval);
    default:
      return false;
  }
}

bool has_body_points(const Body& body) {
  const auto is_more_than_a_height = [](const std::vector<BodyPoint>& points) {
    return points.size() > 1 || any_of(points, [](const BodyPoint& point) {
             return point.forward.count != 0 || point.right.count != 0;
           });
  };
  return is_more_than_a_height(body.points) ||
         any_of(body.stances, is_more_than_a_height, &Stance::points);
}

bool observer_uses(const Scenario& scenario, ActorId id, Feature feature) {
  const Actor& observer = scenario.actors[id];
  const Archetype& archetype = scenario.archetype_of(id);
  // Whatever the order of a `when`, and whether or not there is a noise.
  if (feature == Feature::alertness) return archetype.follows_alertness();
  if (archetype.alerts && uses_feature(*archetype.alerts, word(feature))) return true;
  if (archetype.hearing && !scenario.noises.empty() &&
      any_of(archetype.hearing->rings,
             [&](const Ring& ring) { return uses_feature(ring, word(feature)); })) {
    return true;
  }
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
      return is_turned(observer.motion.pitch);
    case Feature::head:
      return is_turned(observer.motion.head);
    case Feature::alert_channels:
      return archetype.listens != Archetype{}.listens;
    case Feature::body_points:
      return any_of(scenario.actors, [&](const Actor& target) {
        return has_body_points(target.spec.body) &&
               scenario.may_pair(id, static_cast<ActorId>(&target - scenario.actors.data()));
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
      return (archetype.hearing || !scenario.has_policy) && !scenario.noises.empty();
    case Feature::links:
      return archetype.hearing && archetype.hearing->propagation == Propagation::navmesh &&
             !scenario.noises.empty() && has_links(scenario);
    case Feature::disabled_clues:
      return !archetype.notices_disabled.empty() && any_of(scenario.actors, [&](const Actor& one) {
        return scenario.may_be_disabled(one);
      });
    case Feature::touch:
      return archetype.touch;
    case Feature::alerts:
      return archetype.alerts.has_value();
    default:
      return false;
  }
}

}  // namespace

bool has_option(const Volume& volume, Feature feature) {
  return (feature == Feature::thin_smoke && volume.density) ||
         (feature == Feature::see_out && volume.see_out) ||
         (feature == Feature::stops_touch && volume.stops_touch);
}

bool uses(const Scenario& scenario, Feature feature) {
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    if (scenario.actors[actor].spec.archetype && observer_uses(scenario, actor, feature))
      return true;
  }
  return world_uses(scenario, feature);
}

}  // namespace sightline::inline scenario
