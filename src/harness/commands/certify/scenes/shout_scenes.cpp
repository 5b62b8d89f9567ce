// Who takes whose alerts, and what starts, delays, cancels and muffles them.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::size_t most_senders = 32;

template <class Test>
std::optional<Ally> find_ally(const ScenarioGenerator& shop, const Test& fits) {
  std::vector<const Archetype*> kinds{&shop.archetype()};
  for (const Archetype& kind : shop.policy().archetypes) kinds.push_back(&kind);
  for (const Archetype* kind : kinds) {
    if (!fits(*kind)) continue;
    if (auto ally = ally_of_kind(shop, *kind)) return ally;
  }
  return std::nullopt;
}

// From the end of the wind-up until just after the alert has arrived.
Ticks passage(const ScenarioGenerator& shop, const AlertPolicy& alerts) {
  return std::max(one_tick, shop.ticks(alerts.delay)) + Ticks{2};
}

Spot within_earshot(const AlertPolicy& alerts) {
  return {std::min(whole_millimetres(scaled(alerts.range, alerts.muffle)), metres(1)), half_turn};
}

// `sender` is struck on tick 0, and again as its wind-up ends, so that the alert is fresh.
Scene stage_shout(const ScenarioGenerator& shop, const std::string& topic,
                  const std::string& description, const std::string& sender,
                  const AlertPolicy& alerts) {
  Scene scene = shop.stage(topic, description);
  const Ticks windup = shop.ticks(alerts.windup);
  scene.last_tick = windup + passage(shop, alerts);
  shop.add_target(scene, "intruder");
  scene.blows.push_back({"intruder", {}, sender});
  if (windup.count > 0) scene.blows.push_back({"intruder", windup, sender});
  return scene;
}

void add_channels(ScenarioGenerator& shop) {
  std::set<std::string> channels(shop.archetype().listens.begin(), shop.archetype().listens.end());
  for (const Archetype& kind : shop.policy().archetypes) {
    if (kind.alerts) channels.insert(kind.alerts->channel);
  }
  if (channels.size() == 1 && shop.archetype().listens.size() == 1 &&
      *channels.begin() == default_channel)
    return;
  std::size_t senders = 0;
  for (const Archetype& kind : shop.policy().archetypes) {
    const std::optional<Ally> ally = kind.alerts ? ally_of_kind(shop, kind) : std::nullopt;
    if (!ally || ++senders > most_senders) continue;
    Scene scene =
        stage_shout(shop, "listens_to_" + kind.name,
                    fmt::format("A friend sends an alert on the channel {}", kind.alerts->channel),
                    "friend", *kind.alerts);
    ally->join(scene, "friend", within_earshot(*kind.alerts));
    shop.keep(std::move(scene), {{"listens"}});
  }
}

void add_suspicious_shout(ScenarioGenerator& shop, const Ally& ally, const AlertPolicy& alerts) {
  std::vector<Scene> candidates = suspicion_scenes(shop);
  const bool is_early = alerts.from == AlertFrom::suspicious;
  if (is_early) {
    candidates.push_back(stage_shout(shop, {}, {}, "npc", alerts));
    for (PendingHit& blow : candidates.back().blows) blow.hidden = true;
  }
  std::vector<Scene> timely;
  for (Scene& scene : candidates) {
    const std::optional<Ticks> noticed = first_tick_in(shop.policy(), scene, State::suspicious);
    if (!noticed) continue;
    scene.topic = "alert_from";
    scene.description = "A target is suspected and not detected, with a friend near";
    scene.last_tick = std::max(*noticed + shop.ticks(alerts.windup) + passage(shop, alerts),
                               scene.players[1].path.back().tick);
    ally.join(scene, "friend", within_earshot(alerts));
    timely.push_back(std::move(scene));
  }
  shop.cover(std::move(timely), {{"alerts", "from"}});
}

void add_takedowns(ScenarioGenerator& shop, const Ally& ally, const AlertPolicy& alerts) {
  for (const auto& [topic, late] : {std::pair("in_time", 0), {"too_late", 1}}) {
    Scene scene = stage_shout(shop, fmt::format("alert_windup_takedown_{}", topic),
                              late == 0 ? "A takedown on the last tick of the wind-up"
                                        : "A takedown one tick after the wind-up",
                              "npc", alerts);
    scene.players.front().disabled_from = shop.ticks(alerts.windup) + Ticks{late};
    ally.join(scene, "friend", within_earshot(alerts));
    shop.keep(std::move(scene), {{"alerts", "windup"}});
  }
}

void add_muffled_shouts(ScenarioGenerator& shop, const Ally& ally, const AlertPolicy& alerts) {
  const auto through = [&](const std::string& layer, Micrometres reach) {
    Scene scene = stage_shout(
        shop, "alert_wall_of_" + layer,
        "Friends at the edge of an alert, behind a wall on the layer " + layer, "npc", alerts);
    // A range that a wall shrinks to nothing is tried a little way out.
    reach = whole_millimetres(std::max(reach, one_millimetre * 4));
    Wall& wall = scene.walls.emplace_back(shop.wall_before(reach));
    wall.layer = layer;
    wall.max.y = std::max(wall.max.y, ally.archetype->body.eye.count + million);
    for (const auto& [name, steps] : sides_of_an_edge) {
      ally.join(scene, name, {reach + one_millimetre * steps});
    }
    shop.keep(std::move(scene), {{"alerts", "muffle"}, {"alerts", "ignores"}});
  };
  through(solid_layer(alerts.ignores), scaled(alerts.range, alerts.muffle));
  for (const std::string& layer : alerts.ignores) through(layer, alerts.range);
}

}  // namespace

Player& Ally::join(Scene& scene, std::string name, const Spot& spot) const {
  Player& player = ScenarioGenerator::add_observer(scene, std::move(name), *archetype, spot);
  player.team = team;
  return player;
}

std::optional<Ally> ally_of_kind(const ScenarioGenerator& shop, const Archetype& kind) {
  const Policy& policy = shop.policy();
  for (const std::string& team : shop.teams()) {
    if (policy.attitude(shop.archetype().team, team) == Attitude::friendly &&
        lists(kind.detects, policy.attitude(team, *shop.target_team()))) {
      return Ally{&kind, team};
    }
  }
  return std::nullopt;
}

std::optional<Ally> find_listener(const ScenarioGenerator& shop) {
  return find_ally(shop, [&](const Archetype& kind) { return listens_to(kind, shop.archetype()); });
}

std::optional<Ally> find_informant(const ScenarioGenerator& shop) {
  return find_ally(shop, [&](const Archetype& kind) { return listens_to(shop.archetype(), kind); });
}

void add_shout_scenes(ScenarioGenerator& shop) {
  add_channels(shop);
  const std::optional<Ally> ally = find_listener(shop);
  if (!ally) return;
  const AlertPolicy& alerts = *shop.archetype().alerts;
  add_suspicious_shout(shop, *ally, alerts);
  if (alerts.windup.count > 0) add_takedowns(shop, *ally, alerts);
  if (alerts.muffle < factor_one) add_muffled_shouts(shop, *ally, alerts);
}

}  // namespace sightline::inline cmd_certify
