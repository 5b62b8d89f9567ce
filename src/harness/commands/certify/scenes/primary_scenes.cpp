// The choice of a primary target: the margin, the hold and the order of the senses.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {
namespace {

Scene stage_rivals(const ScenarioGenerator& shop, const std::string& topic,
                   const std::string& description, const Placement& view) {
  Scene scene = shop.stage(topic, description, view);
  scene.checks_primary = true;
  shop.add_target(scene, "first");
  shop.add_target(scene, "second");
  return scene;
}

Scene stage_margin(const ScenarioGenerator& shop, const Placement& view) {
  const Micrometres margin = whole_millimetres(shop.archetype().primary.margin);
  Scene scene = stage_rivals(
      shop, "primary_margin",
      "A rival comes nearer than the primary by just less than the margin, by it, and by more",
      view);
  const bool by_sight = view.sight != nullptr;
  const Spot start = by_sight ? Spot{whole_millimetres(view.sight->range)}
                              : Spot{view.distance + margin + metres(1), half_turn};
  const Ticks interval = shop.interval(view);
  const Ticks settled =
      by_sight ? std::min(shop.timing().to_detected(*view.sight), ScenarioGenerator::patience)
               : Ticks{};
  Ticks tick;
  const auto strike = [&] {
    for (const char* name : {"first", "second"}) {
      if (!by_sight) scene.blows.push_back({name, tick, "npc"});
    }
  };
  scene.players[1].jump(tick, start);
  scene.players[2].jump(tick, start);
  strike();
  tick = interval * (settled.count / interval.count);
  for (const auto& [name, steps] : sides_of_an_edge) {
    tick += interval;
    scene.players[2].jump(tick, {start.distance - margin - one_millimetre * steps, start.bearing});
    strike();
  }
  scene.last_tick = tick + one_tick;
  return scene;
}

// Both are sensed alike, but for a last moment that is the second's alone. With `apart`, the first
// is so much nearer that it takes over once that moment has passed too.
Scene stage_hold(const ScenarioGenerator& shop, const Placement& view, bool apart) {
  Scene scene = stage_rivals(
      shop, "primary_hold", "One target's sense stops being current just before its rival's", view);
  const Ticks gone = shop.tick_of(State::detected, view).value_or(shop.start(view)) + one_tick;
  const Ticks interval = shop.interval(view);
  scene.last_tick = gone + interval * 3 + shop.ticks(shop.archetype().primary.hold);
  Placement near = view;
  const Micrometres lead = apart ? shop.archetype().primary.margin + metres(1) : Micrometres{};
  if (view.sight != nullptr)
    near.distance = std::max(view.distance - lead, {view.distance.count / 8});
  if (view.sight == nullptr) scene.players[2].jump({}, {view.distance + lead, half_turn});
  shop.show(scene, scene.players[1], near, shop.start(view), gone);
  shop.show(scene, scene.players[2], view, shop.start(view), gone + interval);
  return scene;
}

// Has `target` sensed in this way on `tick`, as briefly as can be. False if it cannot be.
bool stir(const ScenarioGenerator& shop, Scene& scene, std::size_t target, Sense sense, Ticks tick,
          const Placement& view, const Ring* ring) {
  const Archetype& archetype = shop.archetype();
  const std::string name = scene.players[target].name;
  if (sense == Sense::damage) {
    scene.blows.push_back({name, tick, "npc"});
  } else if (sense == Sense::touch && archetype.touch) {
    scene.players[target].jump(tick, {whole_millimetres(archetype.body.radius), half_turn});
    scene.players[target].jump(tick + one_tick, shop.away());
  } else if (sense == Sense::sight && view.sight != nullptr) {
    shop.show(scene, scene.players[target], view, tick, tick + one_tick);
  } else if (sense == Sense::hearing && ring != nullptr) {
    scene.noises.push_back({name, tick, {whole_millimetres(ring->range).count}});
    if (!ring->kinds.empty()) scene.noises.back().kind = ring->kinds.front();
  } else if (const auto ally = find_informant(shop); sense == Sense::alert && ally) {
    const AlertPolicy& alerts = *ally->archetype->alerts;
    const Ticks hop = std::max(one_tick, shop.ticks(alerts.delay));
    const Ticks sent = std::max(tick, hop) - hop;
    const Ticks windup = std::min(sent, shop.ticks(alerts.windup));
    ally->join(scene, "friend", {std::min(whole_millimetres(alerts.range), metres(2)), half_turn});
    if (windup.count > 0) scene.blows.push_back({name, sent - windup, "friend"});
    scene.blows.push_back({name, sent, "friend"});
  } else {
    return false;
  }
  return true;
}

// Both targets are lost, or still detected, with no current sense. Then each is sensed in its way.
void add_order(ScenarioGenerator& shop, std::size_t index) {
  const Archetype& archetype = shop.archetype();
  const Sense stronger = archetype.primary.priority[index - 1];
  const Sense weaker = archetype.primary.priority[index];
  const Timing timing = shop.timing();
  const Ticks hold = shop.ticks(archetype.primary.hold);
  const Ticks release =
      std::min(timing.to_lost(timing.level(full_meter)), ScenarioGenerator::patience);
  const Ring* ring = nullptr;
  for (std::size_t rank = 0; archetype.hearing && rank < archetype.hearing->rings.size(); ++rank) {
    const Ring& larger = archetype.hearing->rings[rank];
    if (ring == nullptr || larger.when.size() >= ring->when.size()) ring = &larger;
  }
  const Placement& view = shop.views().front();
  const Ticks interval = shop.interval(view);
  Ticks lead;
  if (const std::optional<Ally> ally = find_informant(shop)) {
    const AlertPolicy& alerts = *ally->archetype->alerts;
    lead = shop.ticks(alerts.delay) + shop.ticks(alerts.windup) + one_tick;
  }
  std::vector<Scene> candidates;
  for (const Ticks after_blows : {Ticks{}, hold + one_tick, std::max(hold, release) + one_tick}) {
    if (after_blows + lead + interval > ScenarioGenerator::patience) continue;
    Scene scene = stage_rivals(
        shop, fmt::format("primary_{}_before_{}", word(stronger), word(weaker)),
        fmt::format("One target is sensed by {} and one by {}", word(weaker), word(stronger)),
        view);
    scene.mood = State::unknown;  // A decoy would be a third rival.
    const Ticks tick = interval * ((after_blows + lead).count / interval.count + 1);
    if (after_blows.count > 0) {
      scene.blows = {{"first", tick - after_blows, "npc"}, {"second", tick - after_blows, "npc"}};
    }
    scene.last_tick = tick + interval + std::min(hold, release) + one_tick;
    if (stir(shop, scene, 1, weaker, tick, view, ring) &&
        stir(shop, scene, 2, stronger, tick, view, ring)) {
      candidates.push_back(std::move(scene));
    }
  }
  shop.offer(std::move(candidates), {{"primary", "priority", std::to_string(index)}});
}

}  // namespace

void add_primary_scenes(ScenarioGenerator& shop) {
  std::vector<Scene> margins;
  std::vector<Scene> holds;
  for (const Placement& view : shop.views()) {
    // Without pacing, a gated sight would see nothing; and the cone's middle is where there is
    // room.
    if (shop.start(view).count == 0) {
      margins.push_back(stage_margin(shop, {view.sight, view.distance}));
    }
    for (const bool apart : {false, true}) holds.push_back(stage_hold(shop, view, apart));
  }
  shop.offer(std::move(margins), {{"primary", "margin"}});
  shop.offer(std::move(holds), {{"primary", "hold"}});
  for (std::size_t index = 1; index < shop.archetype().primary.priority.size(); ++index) {
    add_order(shop, index);
  }
}

}  // namespace sightline::inline cmd_certify
