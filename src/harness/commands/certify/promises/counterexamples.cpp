#include "harness/commands/certify/promises/counterexamples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "harness/commands/certify/generator/alertness.hpp"
#include "harness/commands/certify/generator/cone.hpp"
#include "harness/commands/certify/generator/scene_text.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::size_t longest_chain = 200;

// The scene, if the forecast has its first pair in `state` within the span, against the promise.
std::optional<Counterexample> if_in_state(const ScenarioGenerator& shop, Scene scene, Ticks first,
                                          Ticks last, std::initializer_list<State> barred) {
  scene.last_tick = std::min(last, ScenarioGenerator::longest_scene);
  for (const State state : barred) {
    const std::optional<Ticks> tick = first_tick_in(shop.policy(), scene, state, first);
    if (!tick) continue;
    scene.last_tick = std::min(scene.last_tick, *tick + ScenarioGenerator::patience);
    std::string expectation =
        fmt::format("observer: npc, target: target, {}, never: {}",
                    span_text(first, scene.last_tick, shop.rate()), word(state));
    return Counterexample{std::move(scene), std::move(expectation)};
  }
  return std::nullopt;
}

// The least span after which every sight samples on the same tick, or one near enough to that.
Ticks common_interval(const ScenarioGenerator& shop) {
  std::int64_t common = 1;
  for (const SightPolicy& sight : shop.archetype().sights) {
    const std::int64_t wider = std::lcm(common, sight.interval_ticks(shop.rate()).count);
    if (common == 1 || wider <= ScenarioGenerator::patience.count) common = wider;
  }
  return {common};
}

Ticks round_up(Ticks tick, Ticks interval) {
  return interval * divide_up(tick.count, interval.count);
}

// A target that appears dead ahead, just beyond the distance, in a din if `ring` is given. With
// `best`, it appears where and how that sight gains most.
std::optional<Counterexample> stage_ambush(const ScenarioGenerator& shop,
                                           const Requirement& requirement, const SightPolicy* best,
                                           const Ring* ring, bool after_loss) {
  const Archetype& archetype = shop.archetype();
  const Timing timing = shop.timing();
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
  Scene scene = shop.stage({}, {}, best != nullptr ? view : Placement{});
  if (best == nullptr && ring != nullptr) scene.mood = shop.mood_for(*ring);
  if (after_loss && best != nullptr && lists(best->when, State::lost)) scene.mood = State::unknown;
  Player& target = shop.add_target(scene, "target");
  const Ticks release = after_loss ? timing.to_lost(timing.level(full_meter)) : Ticks{};
  if (release > ScenarioGenerator::longest_scene) return std::nullopt;
  const Ticks first =
      round_up(std::max(release + one_tick, onset_of(scene.mood, archetype, shop.rate())),
               common_interval(shop));
  if (after_loss) scene.blows.push_back({"target", first - release - one_tick, "npc"});
  scene.last_tick = first + shop.ticks(requirement.time) - one_tick;
  if (view.sight != nullptr && (ring == nullptr || !ring->acquires)) {
    // Behind the observer until then, and pacing outwards from the distance if it must move.
    const std::int64_t stride = divide_up(speed.count, shop.rate().per_second);
    target.jump(first, {view.distance});
    for (Ticks tick = first + one_tick;
         speed.count > 0 && tick <= std::min(scene.last_tick, first + Ticks{400});
         tick += one_tick) {
      target.jump(tick, {view.distance + Micrometres{stride * ((tick - first).count % 2)}});
    }
  }
  if (ring != nullptr) {
    const std::int64_t count =
        ring->acquires ? 1 : divide_up(archetype.hearing->cap.count, ring->amount.count);
    scene.noises.push_back({.source = "target",
                            .tick = first,
                            .at = {whole_millimetres(ring->range).count},
                            .count = std::max<std::int64_t>(1, count),
                            .kind = ring->kinds.empty() ? "" : ring->kinds.front()});
  }
  return if_in_state(shop, scene, first, scene.last_tick, {State::detected});
}

std::optional<Counterexample> hasty_detection(const ScenarioGenerator& shop,
                                              const Requirement& requirement) {
  const DetectionScope& scope = requirement.scope;
  const std::optional<HearingPolicy>& hearing = shop.archetype().hearing;
  std::vector<const SightPolicy*> sights{nullptr};
  for (const SightPolicy& sight : shop.archetype().sights) {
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
        if (auto counterexample = stage_ambush(shop, requirement, best, ring, after_loss))
          return counterexample;
      }
    }
  }
  return std::nullopt;
}

// The target hides on the first sample after its detection; or after its reacquisition, which may
// leave less on the meter.
std::optional<Counterexample> stage_cover(const ScenarioGenerator& shop, const Placement& view,
                                          Ticks cover, bool after_loss) {
  const Timing timing = shop.timing();
  const Ticks interval = shop.interval(view);
  Scene scene = shop.stage({}, {}, view);
  shop.add_target(scene, "target");
  Ticks from = shop.start(view);
  if (after_loss) {
    const Ticks wait = timing.to_lost(timing.level(full_meter)) +
                       std::min(shop.ticks(shop.archetype().memory.lost), shop.ticks(seconds(120)));
    if (wait > ScenarioGenerator::longest_scene) return std::nullopt;
    from = round_up(wait, interval);
    scene.blows.push_back({"target", from - wait, "npc"});
  }
  Scene staying = scene;
  staying.last_tick = from + ScenarioGenerator::patience;
  shop.show(staying, staying.players[1], view, from, never_ticks);
  const std::optional<Ticks> detected =
      first_tick_in(shop.policy(), staying, State::detected, from);
  if (!detected) return std::nullopt;
  const Ticks gone = round_up(*detected + one_tick, interval);
  scene.last_tick = round_up(gone + cover, interval);
  // A sight that has stopped loses the target however soon it is back.
  const bool has_stopped = view.sight != nullptr && view.sight == timing.sight_without_heir();
  if (has_stopped) {
    scene.last_tick +=
        std::min(timing.to_lost(timing.level(full_meter)), ScenarioGenerator::patience);
  }
  shop.show(scene, scene.players[1], view, from, gone);
  shop.show(scene, scene.players[1], view, gone + cover, never_ticks);
  // A loss on the sample after its return would come of how it returns, and not of the cover.
  if (!has_stopped && scene.last_tick <= ScenarioGenerator::longest_scene &&
      first_tick_in(shop.policy(), scene, State::lost, *detected) == scene.last_tick) {
    return std::nullopt;
  }
  return if_in_state(shop, scene, *detected, scene.last_tick, {State::lost});
}

std::optional<Counterexample> fatal_cover(const ScenarioGenerator& shop,
                                          const Requirement& requirement) {
  std::vector<Placement> views = shop.views();
  for (const Placement& view : shop.views()) {
    if (view.sight == nullptr) continue;
    // At its far corner, a sight may have its least gain, or no other to take over.
    const Micrometres far = whole_millimetres(view.sight->range);
    views.push_back({view.sight, far, side_of(*view.sight, view.sight->fov, far), view.blinds});
  }
  for (const bool after_loss : {false, true}) {
    for (const Placement& view : views) {
      if (auto counterexample = stage_cover(shop, view, shop.ticks(requirement.time), after_loss)) {
        return counterexample;
      }
    }
  }
  return std::nullopt;
}

std::optional<Counterexample> long_unrest(const ScenarioGenerator& shop,
                                          const Requirement& requirement) {
  const Archetype& archetype = shop.archetype();
  std::vector<std::pair<Scene, Ticks>> candidates;  // Each with the tick of its last observation.
  const auto add = [&](const Placement& view, Ticks last) -> Scene& {
    Scene& scene = candidates.emplace_back(shop.stage({}, {}, view), last).first;
    scene.last_tick = last + shop.rate().ticks_down(requirement.time);
    shop.add_target(scene, "target");
    return scene;
  };
  for (const Placement& view : shop.views()) {
    const Ticks interval = shop.interval(view);
    for (const State state : {State::detected, State::suspicious}) {
      // Damage on the last sample fills the meter, whatever the sight's gain.
      const Ticks tick = shop.tick_of(state, view).value_or(shop.start(view));
      const Ticks last = interval * (tick.count / interval.count);
      Scene& scene = add(view, last);
      shop.show(scene, scene.players[1], view, shop.start(view), last + one_tick);
      if (view.sight != nullptr && state == State::detected) {
        Scene struck = scene;
        struck.blows.push_back({"target", last, "npc"});
        candidates.emplace_back(std::move(struck), last);
      }
    }
  }
  for (const Ring& ring : archetype.hearing ? archetype.hearing->rings : std::vector<Ring>{}) {
    const std::int64_t count =
        ring.amount.count > 0 ? divide_up(full_meter.count, ring.amount.count) : 1;
    Scene& scene = add({}, one_tick);
    scene.noises.push_back(
        {"target", one_tick, {whole_millimetres(ring.range).count}, {billion}, count});
    shop.aim_noises_at(scene, ring);
  }
  for (const Archetype* origin : alert_origins(shop.policy(), archetype)) {
    const Ticks windup = shop.ticks(origin->alerts->windup);
    Scene& scene = add({}, windup);
    const Micrometres apart = std::min(whole_millimetres(origin->alerts->range), metres(2));
    ScenarioGenerator::add_observer(scene, "friend", *origin, {apart});
    scene.blows.push_back({"target", {}, "friend"});
    if (windup.count > 0) scene.blows.push_back({"target", windup, "friend"});
  }
  add({}, {}).blows.push_back({"target", {}, "npc", true});
  for (const auto& [scene, last] : candidates) {
    auto counterexample = if_in_state(shop, scene, scene.last_tick, scene.last_tick,
                                      {State::detected, State::lost, State::suspicious});
    if (counterexample) return counterexample;
  }
  return std::nullopt;
}

std::optional<Counterexample> far_alert(const ScenarioGenerator& shop,
                                        const Requirement& requirement) {
  const Policy& policy = shop.policy();
  std::vector<const Archetype*> stops = longest_alert_route(policy, shop.archetype()).stops;
  if (stops.empty()) stops.assign(longest_chain, &shop.archetype());
  Scene scene = shop.stage({}, {});
  Player& target = shop.add_target(scene, "target");
  scene.blows.push_back({"target", {}, "npc"});
  scene.last_tick = shop.ticks(shop.archetype().alerts->windup);
  if (scene.last_tick.count > 0) scene.blows.push_back({"target", scene.last_tick, "npc"});
  Micrometres length;
  for (std::size_t hop = 1;
       hop < std::min(stops.size(), longest_chain) && length <= requirement.reach; ++hop) {
    const AlertPolicy& alerts = *stops[hop - 1]->alerts;
    length = std::min(length + whole_millimetres(alerts.range),
                      whole_millimetres(requirement.reach) + one_millimetre);
    scene.last_tick += std::max(one_tick, shop.ticks(alerts.delay));
    ScenarioGenerator::add_observer(scene, fmt::format("hop_{}", hop), *stops[hop], {length});
  }
  if (length <= requirement.reach || scene.last_tick > ScenarioGenerator::longest_scene ||
      !scene.fits_the_world(shop.rate())) {
    return std::nullopt;
  }
  const std::string last = scene.players.back().name;
  for (const std::string& team : shop.teams()) {
    target.team = team;
    for (const PairForecast& pair : forecast(policy, scene).pairs) {
      if (pair.observer != last || !pair.stretches.back().alerted) continue;
      return Counterexample{scene,
                            fmt::format("observer: {}, target: target, alerted: false", last)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Counterexample> find_counterexample(const ScenarioGenerator& shop,
                                                  const Requirement& requirement) {
  if (!shop.target_team()) return std::nullopt;
  if (requirement.promise == Promise::never_detects_under)
    return hasty_detection(shop, requirement);
  if (requirement.promise == Promise::survives_cover) return fatal_cover(shop, requirement);
  if (requirement.promise == Promise::calm_within) return long_unrest(shop, requirement);
  return far_alert(shop, requirement);
}

}  // namespace sightline::inline cmd_certify
