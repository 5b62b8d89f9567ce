// Who takes whose alerts, and what starts, delays, cancels and muffles them.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/scenes/scene_families.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::size_t most_senders = 32;

template <class Test>
std::optional<Ally> find_ally(const ScenarioGenerator& generator, const Test& fits) {
  std::vector<const Archetype*> kinds{&generator.archetype()};
  for (const Archetype& kind : generator.policy().archetypes) kinds.push_back(&kind);
  for (const Archetype* kind : kinds) {
    if (!fits(*kind)) continue;
    if (auto ally = ally_of_kind(generator, *kind)) return ally;
  }
  return std::nullopt;
}

// From the end of the wind-up until just after the alert has arrived.
Ticks passage(const ScenarioGenerator& generator, const AlertPolicy& alerts) {
  return std::max(one_tick, generator.ticks(alerts.delay)) + Ticks{2};
}

Spot within_earshot(const AlertPolicy& alerts) {
  return {std::min(just_within(scaled(alerts.range, alerts.muffle)), metres(1)), half_turn};
}

// The observer, or else that ally, is hit on tick 0 and again as its wind-up ends, so that the
// alert is fresh.
SceneBuilder sending_scene(const ScenarioGenerator& generator, const std::string& topic,
                           const std::string& description, const AlertPolicy& alerts,
                           const Ally* ally = nullptr) {
  SceneBuilder scene = generator.new_scene(topic, description);
  const Ticks windup = generator.ticks(alerts.windup);
  scene.last_tick = windup + passage(generator, alerts);
  const ActorId intruder = generator.add_target(scene, "intruder");
  const ActorId sender =
      ally != nullptr ? ally->join(scene, "friend", within_earshot(alerts)) : SceneBuilder::npc;
  scene.add_hit(intruder, {}, sender);
  if (windup.count > 0) scene.add_hit(intruder, windup, sender);
  return scene;
}

void add_channels(ScenarioGenerator& generator) {
  std::set<std::string> channels(generator.archetype().listens.begin(),
                                 generator.archetype().listens.end());
  for (const Archetype& kind : generator.policy().archetypes) {
    if (kind.alerts) channels.insert(kind.alerts->channel);
  }
  if (channels.size() == 1 && generator.archetype().listens.size() == 1 &&
      *channels.begin() == default_channel)
    return;
  std::size_t senders = 0;
  for (const Archetype& kind : generator.policy().archetypes) {
    const std::optional<Ally> ally = kind.alerts ? ally_of_kind(generator, kind) : std::nullopt;
    if (!ally || ++senders > most_senders) continue;
    SceneBuilder scene = sending_scene(
        generator, "listens_to_" + kind.name,
        fmt::format("A friend sends an alert on the channel {}", kind.alerts->channel),
        *kind.alerts, &*ally);
    generator.keep(std::move(scene), {{"listens"}});
  }
}

void add_suspicious_alert(ScenarioGenerator& generator, const Ally& ally,
                          const AlertPolicy& alerts) {
  std::vector<SceneBuilder> candidates = suspicion_scenes(generator);
  const bool is_early = alerts.from == AlertFrom::suspicious;
  if (is_early) {
    candidates.push_back(sending_scene(generator, {}, {}, alerts));
    for (Damage& hit : candidates.back().scenario.damage) hit.hidden = true;
  }
  std::vector<SceneBuilder> timely;
  for (SceneBuilder& scene : candidates) {
    const std::optional<Ticks> noticed = generator.first_tick_in(scene, State::suspicious);
    if (!noticed) continue;
    scene.topic = "alert_from";
    scene.scenario.description = "A target is suspected and not detected, with a friend near";
    scene.last_tick =
        std::max(*noticed + generator.ticks(alerts.windup) + passage(generator, alerts),
                 scene.last_move(SceneBuilder::first_target));
    ally.join(scene, "friend", within_earshot(alerts));
    timely.push_back(std::move(scene));
  }
  generator.keep_each_new(std::move(timely), {{"alerts", "from"}});
}

void add_takedowns(ScenarioGenerator& generator, const Ally& ally, const AlertPolicy& alerts) {
  for (const auto& [topic, late] : {std::pair("in_time", 0), {"too_late", 1}}) {
    SceneBuilder scene = sending_scene(generator, fmt::format("alert_windup_takedown_{}", topic),
                                       late == 0 ? "A takedown on the last tick of the wind-up"
                                                 : "A takedown one tick after the wind-up",
                                       alerts);
    scene.scenario.actors[SceneBuilder::npc].disabled = {
        {scene.time_of(generator.ticks(alerts.windup) + Ticks{late}), never}};
    ally.join(scene, "friend", within_earshot(alerts));
    generator.keep(std::move(scene), {{"alerts", "windup"}});
  }
}

void add_muffled_alerts(ScenarioGenerator& generator, const Ally& ally, const AlertPolicy& alerts) {
  const auto through = [&](const std::string& layer, Micrometres reach) {
    SceneBuilder scene = sending_scene(
        generator, "alert_wall_of_" + layer,
        "Friends at the edge of an alert, behind a wall on the layer " + layer, alerts);
    // A range that a wall shrinks to nothing is tried a little way out.
    reach = whole_millimetres(std::max(reach, one_millimetre * 4));
    Box& wall = scene.walls.emplace_back(generator.wall_before(reach));
    wall.layer = layer;
    wall.max.y = std::max(wall.max.y, ally.archetype->body.eye.count + million);
    for (const auto& [name, steps] : sides_of_an_edge) {
      ally.join(scene, name, {reach + one_millimetre * steps});
    }
    generator.keep(std::move(scene), {{"alerts", "muffle"}, {"alerts", "ignores"}});
  };
  through(solid_layer(alerts.ignores), scaled(alerts.range, alerts.muffle));
  for (const std::string& layer : alerts.ignores) through(layer, alerts.range);
}

}  // namespace

ActorId Ally::join(SceneBuilder& scene, std::string name, const Spot& spot) const {
  const ActorId ally = scene.add_observer(std::move(name), *archetype, spot);
  scene.spec(ally).team = team;
  return ally;
}

std::optional<Ally> ally_of_kind(const ScenarioGenerator& generator, const Archetype& kind) {
  const Policy& policy = generator.policy();
  for (const std::string& team : generator.teams()) {
    if (policy.attitude(generator.archetype().team, team) == Attitude::friendly &&
        lists(kind.detects, policy.attitude(team, *generator.target_team()))) {
      return Ally{&kind, team};
    }
  }
  return std::nullopt;
}

std::optional<Ally> find_listener(const ScenarioGenerator& generator) {
  return find_ally(generator,
                   [&](const Archetype& kind) { return listens_to(kind, generator.archetype()); });
}

std::optional<Ally> find_informant(const ScenarioGenerator& generator) {
  return find_ally(generator,
                   [&](const Archetype& kind) { return listens_to(generator.archetype(), kind); });
}

void add_alert_rule_scenes(ScenarioGenerator& generator) {
  add_channels(generator);
  const std::optional<Ally> ally = find_listener(generator);
  if (!ally) return;
  const AlertPolicy& alerts = *generator.archetype().alerts;
  add_suspicious_alert(generator, *ally, alerts);
  if (alerts.windup.count > 0) add_takedowns(generator, *ally, alerts);
  if (alerts.muffle < factor_one) add_muffled_alerts(generator, *ally, alerts);
}

}  // namespace sightline::inline cmd_certify
