#include "harness/commands/certify/promises/counterexamples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "harness/commands/certify/generator/alertness.hpp"
#include "harness/commands/certify/generator/cone.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::size_t longest_chain = 200;

// The scene, if the reference has its first target in `state` within the span, against the promise.
std::optional<Scenario> if_in_state(const ScenarioGenerator& generator, SceneBuilder scene,
                                    Ticks first, Ticks last, std::initializer_list<State> barred) {
  scene.last_tick = std::min(last, ScenarioGenerator::longest_scene);
  for (const State state : barred) {
    const std::optional<Ticks> tick = generator.first_tick_in(scene, state, first);
    if (!tick) continue;
    scene.last_tick = std::min(scene.last_tick, *tick + ScenarioGenerator::longest_wait);
    std::optional<Scenario> scenario = generator.playable(scene);
    if (!scenario) break;
    scenario->expectations.push_back({.observer = *scenario->find_actor("npc"),
                                      .target = *scenario->find_actor("target"),
                                      .first = first,
                                      .last = scene.last_tick,
                                      .never = {state}});
    return scenario;
  }
  return std::nullopt;
}

// The least span after which every sight samples on the same tick, or one near enough to that.
Ticks common_interval(const ScenarioGenerator& generator) {
  std::int64_t common = 1;
  for (const SightPolicy& sight : generator.archetype().sights) {
    const std::int64_t wider = std::lcm(common, sight.interval_ticks(generator.rate()).count);
    if (common == 1 || wider <= ScenarioGenerator::longest_wait.count) common = wider;
  }
  return {common};
}

Ticks round_up(Ticks tick, Ticks interval) {
  return interval * divide_up(tick.count, interval.count);
}

// A target that appears dead ahead, just beyond the distance, in a din if `ring` is given. With
// `best`, it appears where and how that sight gains most.
std::optional<Scenario> ambush_scene(const ScenarioGenerator& generator,
                                     const Requirement& requirement, const SightPolicy* best,
                                     const Ring* ring, bool after_loss) {
  const Archetype& archetype = generator.archetype();
  const Timing timing = generator.timing();
  const Micrometres beyond = requirement.scope.beyond.value_or(-one_millimetre);
  // Contact is no part of the promise.
  const Micrometres clear = archetype.touch ? archetype.body.radius + Body{}.radius : beyond;
  Placement view{nullptr, whole_millimetres(std::max(beyond, clear)) + one_millimetre};
  for (const SightPolicy& sight : archetype.sights) {
    if (view.sight == nullptr || sight.min_speed > view.sight->min_speed) view.sight = &sight;
  }
  MicrometresPerSecond speed;
  if (view.sight != nullptr && view.sight->min_speed.count > 0) {
    speed = view.sight->min_speed + MicrometresPerSecond{2 * thousand};
  }
  if (best != nullptr) {
    const Peak peak = peak_of(*best, view.distance - one_millimetre);
    view = {best, whole_millimetres(std::min(peak.distance, best->range))};
    view.bearing = std::min(half_of(peak.angle * 2), side_of(*best, best->fov, view.distance));
    speed = first_measured(std::max(peak.speed, best->min_speed));
  }
  SceneBuilder scene = generator.new_scene({}, {}, best != nullptr ? view : Placement{});
  if (best == nullptr && ring != nullptr) scene.alertness = generator.alertness_for(*ring);
  if (after_loss && best != nullptr && lists(best->when, State::lost))
    scene.alertness = State::unknown;
  const ActorId target = generator.add_target(scene, "target");
  const Ticks release = after_loss ? timing.to_lost(timing.level(full_meter)) : Ticks{};
  if (release > ScenarioGenerator::longest_scene) return std::nullopt;
  const Ticks first =
      round_up(std::max(release + one_tick, onset_of(scene.alertness, archetype, generator.rate())),
               common_interval(generator));
  if (after_loss) scene.add_hit(target, first - release - one_tick);
  scene.last_tick = first + generator.ticks(requirement.time) - one_tick;
  if (view.sight != nullptr && (ring == nullptr || !ring->acquires)) {
    // Behind the observer until then, and pacing outwards from the distance if it must move.
    const std::int64_t stride = divide_up(speed.count, generator.rate().per_second);
    scene.jump(target, first, {view.distance});
    for (Ticks tick = first + one_tick;
         speed.count > 0 && tick <= std::min(scene.last_tick, first + Ticks{400});
         tick += one_tick) {
      scene.jump(target, tick, {view.distance + Micrometres{stride * ((tick - first).count % 2)}});
    }
  }
  if (ring != nullptr) {
    const std::int64_t count =
        ring->acquires ? 1 : divide_up(archetype.hearing->cap.count, ring->amount.count);
    scene
        .add_noise(target, first, {whole_millimetres(ring->range).count},
                   std::max<std::int64_t>(1, count))
        .kind = ring->kinds.empty() ? "" : ring->kinds.front();
  }
  return if_in_state(generator, scene, first, scene.last_tick, {State::detected});
}

std::optional<Scenario> hasty_detection(const ScenarioGenerator& generator,
                                        const Requirement& requirement) {
  const DetectionScope& scope = requirement.scope;
  const std::optional<HearingPolicy>& hearing = generator.archetype().hearing;
  std::vector<const SightPolicy*> sights{nullptr};
  for (const SightPolicy& sight : generator.archetype().sights) {
    if (peak_of(sight, scope.beyond).sees) sights.push_back(&sight);
  }
  std::vector<const Ring*> rings{nullptr};
  for (std::size_t index = 0; scope.noise && hearing && index < hearing->rings.size(); ++index) {
    const Ring& ring = hearing->rings[index];
    if (scope.beyond && whole_millimetres(ring.range) <= *scope.beyond) continue;
    if (ring.acquires || ring.amount.count > 0) rings.push_back(&ring);
  }
  for (const bool after_loss : {false, true}) {
    for (const Ring* ring : rings) {
      if (after_loss && !scope.reacquisition) break;
      for (const SightPolicy* best : sights) {
        if (auto counterexample = ambush_scene(generator, requirement, best, ring, after_loss))
          return counterexample;
      }
    }
  }
  return std::nullopt;
}

// The target hides on the first sample after its detection; or after its reacquisition, which may
// leave less on the meter.
std::optional<Scenario> cover_scene(const ScenarioGenerator& generator, const Placement& view,
                                    Ticks cover, bool after_loss) {
  const Timing timing = generator.timing();
  const Ticks interval = generator.interval(view);
  SceneBuilder scene = generator.new_scene({}, {}, view);
  generator.add_target(scene, "target");
  Ticks from = generator.start(view);
  if (after_loss) {
    const Ticks wait =
        timing.to_lost(timing.level(full_meter)) +
        std::min(generator.ticks(generator.archetype().memory.lost), generator.ticks(seconds(120)));
    if (wait > ScenarioGenerator::longest_scene) return std::nullopt;
    from = round_up(wait, interval);
    scene.add_hit(SceneBuilder::first_target, from - wait);
  }
  SceneBuilder staying = scene;
  staying.last_tick = from + ScenarioGenerator::longest_wait;
  generator.show(staying, SceneBuilder::first_target, view, from, never_ticks);
  const std::optional<Ticks> detected = generator.first_tick_in(staying, State::detected, from);
  if (!detected) return std::nullopt;
  const Ticks gone = round_up(*detected + one_tick, interval);
  scene.last_tick = round_up(gone + cover, interval);
  // A sight that has stopped loses the target however soon it is back.
  const bool has_stopped = view.sight != nullptr && view.sight == timing.sight_without_heir();
  if (has_stopped) {
    scene.last_tick +=
        std::min(timing.to_lost(timing.level(full_meter)), ScenarioGenerator::longest_wait);
  }
  generator.show(scene, SceneBuilder::first_target, view, from, gone);
  generator.show(scene, SceneBuilder::first_target, view, gone + cover, never_ticks);
  // A loss on the sample after its return would come of how it returns, and not of the cover.
  if (!has_stopped && scene.last_tick <= ScenarioGenerator::longest_scene &&
      generator.first_tick_in(scene, State::lost, *detected) == scene.last_tick) {
    return std::nullopt;
  }
  return if_in_state(generator, scene, *detected, scene.last_tick, {State::lost});
}

std::optional<Scenario> fatal_cover(const ScenarioGenerator& generator,
                                    const Requirement& requirement) {
  std::vector<Placement> views = generator.views();
  for (const Placement& view : generator.views()) {
    if (view.sight == nullptr) continue;
    // At its far corner, a sight may have its least gain, or no other to take over.
    const Micrometres far = whole_millimetres(view.sight->range);
    views.push_back({view.sight, far, side_of(*view.sight, view.sight->fov, far), view.blinds});
  }
  for (const bool after_loss : {false, true}) {
    for (const Placement& view : views) {
      if (auto counterexample =
              cover_scene(generator, view, generator.ticks(requirement.time), after_loss)) {
        return counterexample;
      }
    }
  }
  return std::nullopt;
}

std::optional<Scenario> long_unrest(const ScenarioGenerator& generator,
                                    const Requirement& requirement) {
  const Archetype& archetype = generator.archetype();
  std::vector<std::pair<SceneBuilder, Ticks>>
      candidates;  // Each with the tick of its last observation.
  const auto add = [&](const Placement& view, Ticks last) -> SceneBuilder& {
    SceneBuilder& scene = candidates.emplace_back(generator.new_scene({}, {}, view), last).first;
    scene.last_tick = last + generator.rate().ticks_down(requirement.time);
    generator.add_target(scene, "target");
    return scene;
  };
  for (const Placement& view : generator.views()) {
    const Ticks interval = generator.interval(view);
    for (const State state : {State::detected, State::suspicious}) {
      // Damage on the last sample fills the meter, whatever the sight's gain.
      const Ticks tick = generator.tick_of(state, view).value_or(generator.start(view));
      const Ticks last = interval * (tick.count / interval.count);
      SceneBuilder& scene = add(view, last);
      generator.show(scene, SceneBuilder::first_target, view, generator.start(view),
                     last + one_tick);
      if (view.sight != nullptr && state == State::detected) {
        SceneBuilder struck = scene;
        struck.add_hit(SceneBuilder::first_target, last);
        candidates.emplace_back(std::move(struck), last);
      }
    }
  }
  for (const Ring& ring : archetype.hearing ? archetype.hearing->rings : std::vector<Ring>{}) {
    const std::int64_t count =
        ring.amount.count > 0 ? divide_up(full_meter.count, ring.amount.count) : 1;
    SceneBuilder& scene = add({}, one_tick);
    scene.add_noise(SceneBuilder::first_target, one_tick, {whole_millimetres(ring.range).count},
                    count);
    generator.aim_noises_at(scene, ring);
  }
  for (const Archetype* origin : alert_origins(generator.policy(), archetype)) {
    const Ticks windup = generator.ticks(origin->alerts->windup);
    SceneBuilder& scene = add({}, windup);
    const Micrometres apart = std::min(whole_millimetres(origin->alerts->range), metres(2));
    const ActorId sender = scene.add_observer("friend", *origin, {apart});
    scene.add_hit(SceneBuilder::first_target, {}, sender);
    if (windup.count > 0) scene.add_hit(SceneBuilder::first_target, windup, sender);
  }
  add({}, {}).add_hit(SceneBuilder::first_target, {}).hidden = true;
  for (const auto& [scene, last] : candidates) {
    auto counterexample = if_in_state(generator, scene, scene.last_tick, scene.last_tick,
                                      {State::detected, State::lost, State::suspicious});
    if (counterexample) return counterexample;
  }
  return std::nullopt;
}

std::optional<Scenario> far_alert(const ScenarioGenerator& generator,
                                  const Requirement& requirement) {
  const Policy& policy = generator.policy();
  std::vector<const Archetype*> stops = longest_alert_route(policy, generator.archetype()).stops;
  if (stops.empty()) stops.assign(longest_chain, &generator.archetype());
  SceneBuilder scene = generator.new_scene({}, {});
  const ActorId target = generator.add_target(scene, "target");
  scene.add_hit(target, {});
  scene.last_tick = generator.ticks(generator.archetype().alerts->windup);
  if (scene.last_tick.count > 0) scene.add_hit(target, scene.last_tick);
  Micrometres length;
  for (std::size_t hop = 1;
       hop < std::min(stops.size(), longest_chain) && length <= requirement.reach; ++hop) {
    const AlertPolicy& alerts = *stops[hop - 1]->alerts;
    length = std::min(length + whole_millimetres(alerts.range),
                      whole_millimetres(requirement.reach) + one_millimetre);
    scene.last_tick += std::max(one_tick, generator.ticks(alerts.delay));
    scene.add_observer(fmt::format("hop_{}", hop), *stops[hop], {length});
  }
  if (length <= requirement.reach) return std::nullopt;
  for (const std::string& team : generator.teams()) {
    scene.spec(target).team = team;
    std::optional<Scenario> scenario = generator.playable(scene);
    if (!scenario) break;
    const ActorId last = *scenario->find_actor(scene.scenario.actors.back().spec.name);
    for (const PairHistory& pair : history_of(*scenario).pairs) {
      if (pair.observer != last || scenario->name_of(pair.target) != "target" ||
          !pair.spans.back().alerted)
        continue;
      scenario->expectations.push_back(
          {.observer = last, .target = pair.target, .last = scene.last_tick, .alerted = false});
      return scenario;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Scenario> find_counterexample(const ScenarioGenerator& generator,
                                            const Requirement& requirement) {
  if (!generator.target_team()) return std::nullopt;
  if (requirement.promise == Promise::never_detects_under)
    return hasty_detection(generator, requirement);
  if (requirement.promise == Promise::survives_cover) return fatal_cover(generator, requirement);
  if (requirement.promise == Promise::calm_within) return long_unrest(generator, requirement);
  return far_alert(generator, requirement);
}

}  // namespace sightline::inline cmd_certify
