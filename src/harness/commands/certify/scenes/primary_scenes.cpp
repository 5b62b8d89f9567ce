// The choice of a primary target: the margin, the hold and the order of the senses.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/generator/cone.hpp"
#include "harness/commands/certify/scenes/scene_families.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr ActorId first_rival = SceneBuilder::first_target;
constexpr ActorId second_rival = first_rival + 1;

SceneBuilder rivals_scene(const ScenarioGenerator& generator, const std::string& topic,
                          const std::string& description, const Placement& view) {
  SceneBuilder scene = generator.new_scene(topic, description, view);
  generator.add_target(scene, "first");
  generator.add_target(scene, "second");
  return scene;
}

SceneBuilder margin_scene(const ScenarioGenerator& generator, const Placement& view) {
  const Micrometres margin = whole_millimetres(generator.archetype().primary.margin);
  SceneBuilder scene = rivals_scene(
      generator, "primary_margin",
      "A rival comes nearer than the primary by just less than the margin, by it, and by more",
      view);
  const bool by_sight = view.sight != nullptr;
  const Spot start = by_sight ? Spot{just_within(range_along(*view.sight, view.sight->range))}
                              : Spot{view.distance + margin + metres(1), half_turn};
  const Ticks interval = generator.interval(view);
  const Ticks settled = by_sight ? std::min(generator.timing().to_detected(*view.sight),
                                            ScenarioGenerator::longest_wait)
                                 : Ticks{};
  Ticks tick;
  const auto strike = [&] {
    for (const ActorId rival : {first_rival, second_rival}) {
      if (!by_sight) scene.add_hit(rival, tick);
    }
  };
  scene.jump(first_rival, tick, start);
  scene.jump(second_rival, tick, start);
  strike();
  tick = interval * (settled.count / interval.count);
  for (const auto& [name, steps] : sides_of_an_edge) {
    tick += interval;
    scene.jump(second_rival, tick,
               {start.distance - margin - one_millimetre * steps, start.bearing});
    strike();
  }
  scene.last_tick = tick + one_tick;
  return scene;
}

// Both are sensed alike, but for a last moment that is the second's alone. With `apart`, the first
// is so much nearer that it takes over once that moment has passed too.
SceneBuilder hold_scene(const ScenarioGenerator& generator, const Placement& view, bool apart) {
  SceneBuilder scene =
      rivals_scene(generator, "primary_hold",
                   "One target's sense stops being current just before its rival's", view);
  const Ticks gone =
      generator.tick_of(State::detected, view).value_or(generator.start(view)) + one_tick;
  const Ticks interval = generator.interval(view);
  scene.last_tick = gone + interval * 3 + generator.ticks(generator.archetype().primary.hold);
  Placement near = view;
  const Micrometres lead = apart ? generator.archetype().primary.margin + metres(1) : Micrometres{};
  if (view.sight != nullptr)
    near.distance = std::max(view.distance - lead, {view.distance.count / 8});
  if (view.sight == nullptr) scene.jump(second_rival, {}, {view.distance + lead, half_turn});
  generator.show(scene, first_rival, near, generator.start(view), gone);
  generator.show(scene, second_rival, view, generator.start(view), gone + interval);
  return scene;
}

// Has `target` sensed in this way on `tick`, as briefly as can be. False if it cannot be.
bool have_sensed(const ScenarioGenerator& generator, SceneBuilder& scene, ActorId target,
                 Sense sense, Ticks tick, const Placement& view, const Ring* ring) {
  const Archetype& archetype = generator.archetype();
  if (sense == Sense::damage) {
    scene.add_hit(target, tick);
  } else if (sense == Sense::touch && archetype.touch) {
    scene.jump(target, tick, {whole_millimetres(archetype.body.radius), half_turn});
    scene.jump(target, tick + one_tick, generator.away());
  } else if (sense == Sense::sight && view.sight != nullptr) {
    generator.show(scene, target, view, tick, tick + one_tick);
  } else if (sense == Sense::hearing && ring != nullptr) {
    RepeatedNoise& noise = scene.add_noise(target, tick, {just_within(ring->range).count});
    if (!ring->kinds.empty()) noise.kind = ring->kinds.front();
  } else if (const auto ally = find_informant(generator); sense == Sense::alert && ally) {
    const AlertPolicy& alerts = *ally->archetype->alerts;
    const Ticks hop = std::max(one_tick, generator.ticks(alerts.delay));
    const Ticks sent = std::max(tick, hop) - hop;
    const Ticks windup = std::min(sent, generator.ticks(alerts.windup));
    const ActorId sender =
        ally->join(scene, "friend", {std::min(just_within(alerts.range), metres(2)), half_turn});
    if (windup.count > 0) scene.add_hit(target, sent - windup, sender);
    scene.add_hit(target, sent, sender);
  } else {
    return false;
  }
  return true;
}

// Both targets are lost, or still detected, with no current sense. Then each is sensed in its way.
void add_order(ScenarioGenerator& generator, std::size_t index) {
  const Archetype& archetype = generator.archetype();
  const Sense stronger = archetype.primary.priority[index - 1];
  const Sense weaker = archetype.primary.priority[index];
  const Timing timing = generator.timing();
  const Ticks hold = generator.ticks(archetype.primary.hold);
  const Ticks release =
      std::min(timing.to_lost(timing.level(full_meter)), ScenarioGenerator::longest_wait);
  const Ring* ring = nullptr;
  for (std::size_t rank = 0; archetype.hearing && rank < archetype.hearing->rings.size(); ++rank) {
    const Ring& larger = archetype.hearing->rings[rank];
    if (ring == nullptr || larger.when.size() >= ring->when.size()) ring = &larger;
  }
  const Placement& view = generator.views().front();
  const Ticks interval = generator.interval(view);
  Ticks lead;
  if (const std::optional<Ally> ally = find_informant(generator)) {
    const AlertPolicy& alerts = *ally->archetype->alerts;
    lead = generator.ticks(alerts.delay) + generator.ticks(alerts.windup) + one_tick;
  }
  std::vector<SceneBuilder> candidates;
  for (const Ticks after_hits : {Ticks{}, hold + one_tick, std::max(hold, release) + one_tick}) {
    if (after_hits + lead + interval > ScenarioGenerator::longest_wait) continue;
    SceneBuilder scene = rivals_scene(
        generator, fmt::format("primary_{}_before_{}", word(stronger), word(weaker)),
        fmt::format("One target is sensed by {} and one by {}", word(weaker), word(stronger)),
        view);
    scene.alertness = State::unknown;  // A decoy would be a third rival.
    const Ticks tick = interval * ((after_hits + lead).count / interval.count + 1);
    if (after_hits.count > 0) {
      for (const ActorId rival : {first_rival, second_rival})
        scene.add_hit(rival, tick - after_hits);
    }
    scene.last_tick = tick + interval + std::min(hold, release) + one_tick;
    if (have_sensed(generator, scene, first_rival, weaker, tick, view, ring) &&
        have_sensed(generator, scene, second_rival, stronger, tick, view, ring)) {
      candidates.push_back(std::move(scene));
    }
  }
  generator.keep_best(std::move(candidates), {{"primary", "priority", std::to_string(index)}});
}

}  // namespace

void add_primary_scenes(ScenarioGenerator& generator) {
  std::vector<SceneBuilder> margins;
  std::vector<SceneBuilder> holds;
  for (const Placement& view : generator.views()) {
    // Without pacing, a gated sight would see nothing; and the cone's middle is where there is
    // room.
    if (generator.start(view).count == 0) {
      margins.push_back(margin_scene(generator, {view.sight, view.distance}));
    }
    for (const bool apart : {false, true}) holds.push_back(hold_scene(generator, view, apart));
  }
  generator.keep_best(std::move(margins), {{"primary", "margin"}});
  generator.keep_best(std::move(holds), {{"primary", "hold"}});
  for (std::size_t index = 1; index < generator.archetype().primary.priority.size(); ++index) {
    add_order(generator, index);
  }
}

}  // namespace sightline::inline cmd_certify
