// Alerts, and the teams that decide who is watched and who is told.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/scenes/scene_families.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::int64_t longest_relay = 24;
constexpr std::size_t most_company = 16;

// The archetype's team, and those that an actor may be given and that have rules of their own.
std::set<std::string> own_teams(const ScenarioGenerator& generator) {
  std::set<std::string> teams{generator.archetype().team};
  for (const AttitudeRule& rule : generator.policy().attitudes) {
    const bool is_met = teams.contains(rule.teams[0]) || teams.contains(rule.teams[1]);
    if (!is_met && teams.size() < most_company) teams.insert(rule.teams[0]);
  }
  return teams;
}

void join(SceneBuilder& scene, const ScenarioGenerator& generator, const std::string& team) {
  scene.spec(SceneBuilder::npc).team = team;
  if (team != generator.archetype().team) scene.topic += "_as_" + team;
}

// A scene in which the observer detects a target, and so sends an alert.
class Alarm {
 public:
  Alarm(const ScenarioGenerator& generator, const Placement& view, Ticks detected, Ally ally)
      : generator_(generator),
        view_(view),
        alerts_(*generator.archetype().alerts),
        sent_(detected + generator.ticks(alerts_.windup)),
        ally_(std::move(ally)) {}

  SceneBuilder range() const;
  SceneBuilder expiry() const;
  SceneBuilder chain() const;
  SceneBuilder repeat() const;
  SceneBuilder company(const std::string& own_team) const;

 private:
  Ticks hop() const { return std::max(one_tick, generator_.ticks(alerts_.delay)); }
  Micrometres reach() const { return whole_millimetres(alerts_.range); }
  Spot nearby() const { return {std::min(just_within(reach()), metres(1)), half_turn}; }
  SceneBuilder new_scene(const char* topic, const char* description, Ticks wait) const {
    SceneBuilder scene = generator_.new_scene(topic, description, view_);
    scene.last_tick = sent_ + wait + Ticks{2};
    // Out of everybody's range, and behind the friends.
    const Spot gone{std::min(generator_.away().distance + reach(), max_coordinate)};
    const ActorId intruder = generator_.add_target(scene, "intruder", gone);
    generator_.show(scene, intruder, view_, generator_.start(view_), sent_ + one_tick);
    if (view_.sight != nullptr) scene.jump(intruder, sent_ + one_tick, gone);
    return scene;
  }
  // Friends face away from the observer.
  ActorId add_friend(SceneBuilder& scene, const std::string& name, const Spot& spot) const {
    return ally_.join(scene, name, spot);
  }

  const ScenarioGenerator& generator_;
  Placement view_;
  const AlertPolicy& alerts_;
  Ticks sent_;
  Ally ally_;
};

SceneBuilder Alarm::range() const {
  SceneBuilder scene = new_scene(
      "alert_range", "Friends just inside, on and just outside the range of an alert", hop());
  // Far enough apart that none can pass the alert to another.
  Millidegrees bearing{110'000};
  for (const auto& [name, steps] : sides_of_an_edge) {
    add_friend(scene, name, {reach() + one_millimetre * steps, bearing});
    bearing += Millidegrees{70'000};
  }
  if (view_.sight == nullptr) scene.topic += "_by_damage";
  return scene;
}

SceneBuilder Alarm::expiry() const {
  SceneBuilder scene = new_scene("alert_expiry", "A friend holds an alert until it expires",
                                 generator_.ticks(alerts_.expiry));
  add_friend(scene, "friend", nearby());
  return scene;
}

SceneBuilder Alarm::chain() const {
  const std::int64_t length = std::min(alerts_.hops + 1, longest_relay);
  SceneBuilder scene = new_scene(
      "alert_hops", "An alert passes down a chain, and expires for all at once",
      std::min(generator_.ticks(alerts_.expiry), hop() * length + ScenarioGenerator::longest_wait));
  const std::optional<AlertPolicy>& relayed = ally_.archetype->alerts;
  const Micrometres stride = just_within(relayed ? relayed->range : reach());
  for (std::int64_t link = 1; link <= length; ++link) {
    add_friend(scene, fmt::format("hop_{:02}", link),
               {just_within(reach()) + stride * (link - 1), half_turn});
  }
  return scene;
}

SceneBuilder Alarm::repeat() const {
  // The first repeat that is due after the wind-up.
  const Ticks every = generator_.wait(generator_.ticks(alerts_.repeat));
  const Ticks period = every * (generator_.ticks(alerts_.windup).count / every.count + 1);
  SceneBuilder scene = generator_.new_scene(
      "alert_repeat", "A target stays, and moves, while alerts are due to repeat", view_);
  scene.last_tick = sent_ + period + hop() + generator_.interval(view_) + Ticks{2};
  const ActorId target = generator_.add_target(scene, "intruder");
  if (view_.sight == nullptr) {
    // Often enough that the target is never lost in between.
    const Timing timing = generator_.timing();
    const Ticks gap = std::max(timing.to_lost(timing.level(full_meter)), {period.count / 200});
    for (Ticks tick; tick < period; tick += gap) scene.add_hit(target, tick);
    scene.add_hit(target, period);
    scene.jump(target, one_tick, {view_.distance + metres(1), half_turn});
  } else {
    const Spot moved{whole_millimetres({view_.distance.count * 99 / 100})};
    generator_.show(scene, target, view_, generator_.start(view_), sent_ + one_tick);
    generator_.show_at(scene, target, view_, moved, sent_ + one_tick, never_ticks);
  }
  add_friend(scene, "friend", nearby());
  return scene;
}

SceneBuilder Alarm::company(const std::string& own_team) const {
  SceneBuilder scene =
      new_scene("alert_teams", "Which teams and archetypes an alert reaches", hop());
  join(scene, generator_, own_team);
  // Everybody is hostile to the last of the teams.
  if (generator_.watches(own_team, generator_.teams().back()))
    scene.spec(SceneBuilder::first_target).team = generator_.teams().back();
  for (const std::string& team : generator_.teams()) {
    if (scene.scenario.actors.size() == most_company) break;
    scene
        .spec(add_friend(scene, fmt::format("team_{}", scene.scenario.actors.size() - 1), nearby()))
        .team = team;
  }
  for (const Archetype& other : generator_.policy().archetypes) {
    if (scene.scenario.actors.size() == 2 * most_company) break;
    scene.add_observer(fmt::format("kind_{}", scene.scenario.actors.size() - 1), other, nearby());
  }
  return scene;
}

SceneBuilder attacks_scene(const ScenarioGenerator& generator, const std::string& own_team) {
  SceneBuilder scene = generator.new_scene(
      "teams", "Each team attacks in turn, from ever nearer; only targets are noticed");
  const std::int64_t count =
      std::min<std::int64_t>(std::ssize(generator.teams()), 4 * most_company);
  const Micrometres stride = generator.archetype().primary.margin + metres(1);
  for (std::int64_t index = 0; index < count; ++index) {
    const std::string name = fmt::format("team_{:02}", index + 1);
    const ActorId target = generator.add_target(
        scene, name,
        {generator.away().distance + std::min(stride, metres(100)) * (count - index), half_turn});
    scene.spec(target).team = generator.teams()[index];
    scene.add_hit(target, {index});
  }
  scene.last_tick = {count};
  join(scene, generator, own_team);
  return scene;
}

}  // namespace

void add_alert_scenes(ScenarioGenerator& generator) {
  if (!generator.archetype().alerts) return;
  const std::optional<Ally> ally = find_listener(generator);
  if (!ally) {
    generator.give_up("alerts", "no friendly team listens, and watches for the same target");
    return;
  }
  std::vector<Alarm> alarms;
  for (const Placement& view : generator.views()) {
    if (view.sight != nullptr && !alarms.empty()) continue;
    if (const auto sent = generator.tick_of(State::detected, view))
      alarms.emplace_back(generator, view, *sent, *ally);
  }
  const auto keep_best = [&](SceneBuilder (Alarm::*make)() const,
                             const std::vector<KeyPath>& keys) {
    std::vector<SceneBuilder> candidates;
    candidates.reserve(alarms.size());
    for (const Alarm& alarm : alarms) candidates.push_back((alarm.*make)());
    generator.keep_best(std::move(candidates), keys);
  };
  for (const Alarm& alarm : alarms) {
    generator.keep_best(alarm.range(),
                        {{"alerts", "range"}, {"alerts", "delay"}, {"alerts", "channel"}});
  }
  keep_best(&Alarm::expiry, {{"alerts", "expiry"}});
  keep_best(&Alarm::chain, {{"alerts", "hops"}, {"alerts", "delay"}});
  keep_best(&Alarm::repeat, {{"alerts", "repeat"}});
  if (alarms.empty()) return;  // Not even damage can be tried, and that scene says why.
  for (const std::string& own : own_teams(generator)) generator.keep(alarms.front().company(own));
}

void add_team_scenes(ScenarioGenerator& generator) {
  for (const std::string& own : own_teams(generator)) generator.keep(attacks_scene(generator, own));
}

}  // namespace sightline::inline cmd_certify
