// Alerts, and the teams that decide who is watched and who is told.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::int64_t longest_relay = 24;
constexpr std::size_t most_company = 16;

// The archetype's team, and those that an actor may be given and that have rules of their own.
std::set<std::string> own_teams(const ScenarioGenerator& shop) {
  std::set<std::string> teams{shop.archetype().team};
  for (const AttitudeRule& rule : shop.policy().attitudes) {
    const bool is_met = teams.contains(rule.teams[0]) || teams.contains(rule.teams[1]);
    if (!is_met && teams.size() < most_company) teams.insert(rule.teams[0]);
  }
  return teams;
}

void join(Scene& scene, const ScenarioGenerator& shop, const std::string& team) {
  scene.players.front().team = team;
  if (team != shop.archetype().team) scene.topic += "_as_" + team;
}

// A scene in which the observer detects a target, and so sends an alert.
class Alarm {
 public:
  Alarm(const ScenarioGenerator& shop, const Placement& view, Ticks detected, Ally ally)
      : shop_(shop),
        view_(view),
        alerts_(*shop.archetype().alerts),
        sent_(detected + shop.ticks(alerts_.windup)),
        ally_(std::move(ally)) {}

  Scene range() const;
  Scene expiry() const;
  Scene chain() const;
  Scene repeat() const;
  Scene company(const std::string& own_team) const;

 private:
  Ticks hop() const { return std::max(one_tick, shop_.ticks(alerts_.delay)); }
  Micrometres reach() const { return whole_millimetres(alerts_.range); }
  Spot nearby() const { return {std::min(reach(), metres(1)), half_turn}; }
  Scene stage(const char* topic, const char* description, Ticks wait) const {
    Scene scene = shop_.stage(topic, description, view_);
    scene.last_tick = sent_ + wait + Ticks{2};
    // Out of everybody's range, and behind the friends.
    const Spot gone{std::min(shop_.away().distance + reach(), max_coordinate)};
    Player& intruder = shop_.add_target(scene, "intruder", gone);
    shop_.show(scene, intruder, view_, shop_.start(view_), sent_ + one_tick);
    if (view_.sight != nullptr) intruder.jump(sent_ + one_tick, gone);
    return scene;
  }
  // Friends face away from the observer.
  Player& add_friend(Scene& scene, const std::string& name, const Spot& spot) const {
    return ally_.join(scene, name, spot);
  }

  const ScenarioGenerator& shop_;
  Placement view_;
  const AlertPolicy& alerts_;
  Ticks sent_;
  Ally ally_;
};

Scene Alarm::range() const {
  Scene scene =
      stage("alert_range", "Friends just inside, on and just outside the range of an alert", hop());
  // Far enough apart that none can pass the alert to another.
  Millidegrees bearing{110'000};
  for (const auto& [name, steps] : sides_of_an_edge) {
    add_friend(scene, name, {reach() + one_millimetre * steps, bearing});
    bearing += Millidegrees{70'000};
  }
  if (view_.sight == nullptr) {
    // Friends do not turn with the scene, so they would come to face a target that is near.
    scene.topic += "_turned";
    scene.facings = several_facings();
  }
  return scene;
}

Scene Alarm::expiry() const {
  Scene scene = stage("alert_expiry", "A friend holds an alert until it expires",
                      shop_.ticks(alerts_.expiry));
  add_friend(scene, "friend", nearby());
  return scene;
}

Scene Alarm::chain() const {
  const std::int64_t length = std::min(alerts_.hops + 1, longest_relay);
  Scene scene =
      stage("alert_hops", "An alert passes down a chain, and expires for all at once",
            std::min(shop_.ticks(alerts_.expiry), hop() * length + ScenarioGenerator::patience));
  const std::optional<AlertPolicy>& relayed = ally_.archetype->alerts;
  const Micrometres stride = relayed ? whole_millimetres(relayed->range) : reach();
  for (std::int64_t link = 1; link <= length; ++link) {
    add_friend(scene, fmt::format("hop_{:02}", link), {reach() + stride * (link - 1), half_turn});
  }
  return scene;
}

Scene Alarm::repeat() const {
  // The first repeat that is due after the wind-up.
  const Ticks every = shop_.wait(shop_.ticks(alerts_.repeat));
  const Ticks period = every * (shop_.ticks(alerts_.windup).count / every.count + 1);
  Scene scene = shop_.stage("alert_repeat",
                            "A target stays, and moves, while alerts are due to repeat", view_);
  scene.last_tick = sent_ + period + hop() + shop_.interval(view_) + Ticks{2};
  Player& target = shop_.add_target(scene, "intruder");
  if (view_.sight == nullptr) {
    // Often enough that the target is never lost in between.
    const Timing timing = shop_.timing();
    const Ticks gap = std::max(timing.to_lost(timing.level(full_meter)), {period.count / 200});
    for (Ticks tick; tick < period; tick += gap) scene.blows.push_back({"intruder", tick, "npc"});
    scene.blows.push_back({"intruder", period, "npc"});
    target.jump(one_tick, {view_.distance + metres(1), half_turn});
  } else {
    const Spot moved{whole_millimetres({view_.distance.count * 99 / 100})};
    shop_.show(scene, target, view_, shop_.start(view_), sent_ + one_tick);
    shop_.show_at(scene, target, view_, moved, sent_ + one_tick, never_ticks);
  }
  add_friend(scene, "friend", nearby());
  return scene;
}

Scene Alarm::company(const std::string& own_team) const {
  Scene scene = stage("alert_teams", "Which teams and archetypes an alert reaches", hop());
  join(scene, shop_, own_team);
  // Everybody is hostile to the last of the teams.
  if (shop_.watches(own_team, shop_.teams().back())) scene.players[1].team = shop_.teams().back();
  for (const std::string& team : shop_.teams()) {
    if (scene.players.size() == most_company) break;
    add_friend(scene, fmt::format("team_{}", scene.players.size() - 1), nearby()).team = team;
  }
  for (const Archetype& other : shop_.policy().archetypes) {
    if (scene.players.size() == 2 * most_company) break;
    ScenarioGenerator::add_observer(scene, fmt::format("kind_{}", scene.players.size() - 1), other,
                                    nearby());
  }
  return scene;
}

Scene stage_attacks(const ScenarioGenerator& shop, const std::string& own_team) {
  Scene scene =
      shop.stage("teams", "Each team attacks in turn, from ever nearer; only targets are noticed");
  scene.checks_primary = true;
  const std::int64_t count = std::min<std::int64_t>(std::ssize(shop.teams()), 4 * most_company);
  const Micrometres stride = shop.archetype().primary.margin + metres(1);
  for (std::int64_t index = 0; index < count; ++index) {
    const std::string name = fmt::format("team_{:02}", index + 1);
    Player& target = shop.add_target(
        scene, name,
        {shop.away().distance + std::min(stride, metres(100)) * (count - index), half_turn});
    target.team = shop.teams()[index];
    scene.blows.push_back({name, {index}, "npc"});
  }
  scene.last_tick = {count};
  join(scene, shop, own_team);
  return scene;
}

}  // namespace

void add_alert_scenes(ScenarioGenerator& shop) {
  if (!shop.archetype().alerts) return;
  const std::optional<Ally> ally = find_listener(shop);
  if (!ally) {
    shop.give_up("alerts", "no friendly team listens, and watches for the same target");
    return;
  }
  std::vector<Alarm> alarms;
  for (const Placement& view : shop.views()) {
    if (view.sight != nullptr && !alarms.empty()) continue;
    if (const auto sent = shop.tick_of(State::detected, view))
      alarms.emplace_back(shop, view, *sent, *ally);
  }
  const auto offer = [&](Scene (Alarm::*stage)() const, const std::vector<KeyPath>& keys) {
    std::vector<Scene> candidates(alarms.size());
    std::transform(alarms.begin(), alarms.end(), candidates.begin(),
                   [&](const Alarm& alarm) { return (alarm.*stage)(); });
    shop.offer(std::move(candidates), keys);
  };
  for (const Alarm& alarm : alarms) {
    shop.offer(alarm.range(), {{"alerts", "range"}, {"alerts", "delay"}, {"alerts", "channel"}});
  }
  offer(&Alarm::expiry, {{"alerts", "expiry"}});
  offer(&Alarm::chain, {{"alerts", "hops"}, {"alerts", "delay"}});
  offer(&Alarm::repeat, {{"alerts", "repeat"}});
  if (alarms.empty()) return;  // Not even damage can be staged, and that scene says why.
  for (const std::string& own : own_teams(shop)) shop.keep(alarms.front().company(own));
}

void add_team_scenes(ScenarioGenerator& shop) {
  for (const std::string& own : own_teams(shop)) shop.keep(stage_attacks(shop, own));
}

}  // namespace sightline::inline cmd_certify
