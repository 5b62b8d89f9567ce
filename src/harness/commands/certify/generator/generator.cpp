#include "harness/commands/certify/generator/generator.hpp"

#include <algorithm>
#include <utility>

#include "harness/commands/certify/generator/alertness.hpp"
#include "harness/commands/certify/generator/cone.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr Micrometres farthest = metres(80'000);  // Leaves room for a floor round it.

std::vector<std::string> teams_of(const Policy& policy, const Archetype& archetype) {
  std::vector<std::string> teams{ActorSpec{}.team};
  const auto add = [&](const std::string& team) {
    const bool is_new = std::count(teams.begin(), teams.end(), team) == 0;
    if (is_new) teams.push_back(team);
    return is_new;
  };
  add(archetype.team);
  for (const AttitudeRule& rule : policy.attitudes) {
    for (const std::string& team : rule.teams) add(team);
  }
  for (std::string stranger = "strangers"; !add(stranger);) stranger += '_';
  return teams;
}

template <class Senses>
std::vector<const std::vector<State>*> whens_of(const Senses& senses) {
  std::vector<const std::vector<State>*> whens;
  whens.reserve(senses.size());
  for (const auto& sense : senses) whens.push_back(&sense.when);
  return whens;
}

Spot spot_past_senses(const Archetype& archetype) {
  Micrometres reach = archetype.body.radius;
  for (const SightPolicy& sight : archetype.sights) reach = std::max(reach, sight.lose_reach());
  return {std::min(farthest, metres(reach.count * 5 / 4 / million + 5)), half_turn};
}

}  // namespace

MicrometresPerSecond speed_to_be_seen(const SightPolicy& sight) {
  const bool is_faint = read_curve(sight.gain_by_speed, sight.min_speed.count).count == 0;
  return is_faint ? std::max(sight.min_speed, peak_of(sight).speed) : sight.min_speed;
}

Micrometres part_way(const SightPolicy& sight, Micrometres range, std::int64_t percent) {
  const Micrometres far = range_along(sight, range);
  const Micrometres near = std::min(range_along(sight, first_measured(sight.min_range)), far);
  return whole_millimetres(near + Micrometres{(far - near).count * percent / 100});
}

ScenarioGenerator::ScenarioGenerator(const Policy& policy, const Archetype& archetype)
    : policy_(policy),
      archetype_(archetype),
      varied_(archetype),
      parameters_(parameters_of(varied_, policy.tick_rate)),
      teams_(teams_of(policy, archetype)),
      away_(spot_past_senses(archetype)) {
  const auto team = std::find_if(teams_.begin(), teams_.end(), [&](const std::string& other) {
    return watches(archetype.team, other);
  });
  if (team == teams_.end()) return;
  target_team_ = *team;
  for (const SightPolicy& sight : archetype.sights) views_.push_back(find_view(sight));
  std::sort(views_.begin(), views_.end(), [&](const Placement& a, const Placement& b) {
    const auto order = [&](const SightPolicy& sight) {
      const Ticks wait = timing().to_detected(sight);
      return std::tuple(wait > longest_wait, !lists(sight.when, State::detected),
                        start({&sight}).count > 0, wait, sight.name);
    };
    return order(*a.sight) < order(*b.sight);
  });
  views_.push_back({.distance = away_.distance});
}

bool ScenarioGenerator::watches(const std::string& own_team, const std::string& team) const {
  const std::vector<Attitude>& detects = archetype_.detects;
  return std::count(detects.begin(), detects.end(), policy_.attitude(own_team, team)) > 0;
}

std::vector<std::optional<std::string>> ScenarioGenerator::blinds_for(
    const SightPolicy& sight) const {
  std::vector<std::optional<std::string>> layers{std::nullopt};
  if (archetype_.sights.size() == 1) return layers;
  if (sight.los != LineOfSight::collision) return {std::nullopt, Box{}.layer};
  layers.insert(layers.end(), sight.ignores.begin(), sight.ignores.end());
  layers.resize(std::min<std::size_t>(layers.size(), 4));
  return layers;
}

Placement ScenarioGenerator::find_view(const SightPolicy& sight) const {
  Archetype alone = archetype_;
  alone.sights = {sight};
  Archetype without = archetype_;
  std::erase_if(without.sights, [&](const SightPolicy& one) { return one.name == sight.name; });
  const auto view_at = [&](std::int64_t range_percent, std::int64_t angle_percent) {
    const Micrometres distance = part_way(sight, std::min(sight.range, farthest), range_percent);
    return Placement{
        &sight, distance, {side_of(sight, sight.fov, distance).count * angle_percent / 100}};
  };
  std::optional<Placement> shared;
  for (const auto& blinds : blinds_for(sight)) {
    for (Placement view :
         {view_at(50, 0), view_at(90, 0), view_at(50, 90), view_at(90, 90), view_at(100, 0),
          view_at(100, 100), view_at(50, 50), view_at(10, 0), view_at(10, 90), view_at(1, 0)}) {
      view.blinds = blinds;
      SceneBuilder scene = new_scene({}, {}, view);
      scene.last_tick = std::min(longest_wait, start(view));
      show(scene, add_target(scene, "target"), view, {}, never_ticks);
      const std::optional<Scenario> scenario = playable(scene);
      if (!scenario) continue;
      const auto as_sensed_by = [&](const Archetype& senses) {
        History history = history_of(with_archetype(*scenario, senses));
        return *std::ranges::find(history.pairs, *scenario->find_actor("target"),
                                  &PairHistory::target);
      };
      // Where a factor is 0, even the sight itself does not see.
      if (has_factors(sight) && !as_sensed_by(alone).spans.back().visible) continue;
      if (!shared) shared = view;
      if (as_sensed_by(without).is_idle()) return view;
    }
  }
  return shared.value_or(view_at(50, 0));
}

Ticks ScenarioGenerator::interval(const Placement& view) const {
  return view.sight != nullptr ? view.sight->interval_ticks(rate()) : one_tick;
}

Ticks ScenarioGenerator::start(const Placement& view) const {
  return view.sight != nullptr ? start(view, alertness_for(*view.sight)) : Ticks{};
}

Ticks ScenarioGenerator::start(const Placement& view, State alertness) const {
  const Ticks first = std::max(onset_of(alertness, archetype_, rate()),
                               Ticks{speed_to_be_seen(*view.sight).count > 0 ? 1 : 0});
  return interval(view) * divide_up(first.count, interval(view).count);
}

State ScenarioGenerator::alertness_for(const SightPolicy& sight) const {
  return quietest_alertness(sight.when, whens_of(archetype_.sights), archetype_, rate());
}

State ScenarioGenerator::alertness_for(const Ring& ring) const {
  return quietest_alertness(ring.when, whens_of(archetype_.hearing->rings), archetype_, rate());
}

void ScenarioGenerator::set_noises(SceneBuilder& scene, const std::string& kind,
                                   State alertness) const {
  const Ticks delay = std::max(onset_of(alertness, archetype_, rate()) - one_tick, Ticks{});
  scene.alertness = alertness;
  scene.last_tick += delay;
  for (RepeatedNoise& noise : scene.scenario.noises) {
    noise.kind = kind;
    const Nanoseconds last = scene.time_of(rate().ticks_up(noise.first.time) + delay);
    if (noise.until == never) {
      noise.first.time = last;
    } else {
      noise.first.time += last - std::exchange(noise.until, last);
    }
  }
}

SceneBuilder ScenarioGenerator::new_scene(std::string topic, std::string description,
                                          const Placement& view) const {
  SceneBuilder scene(policy_, std::move(topic), std::move(description));
  scene.motion(scene.add_observer("npc", archetype_, {})).facing.front().value = -view.bearing;
  scene.decoy_team = target_team_.value_or("");
  scene.decoy_spot = away_;
  if (view.sight != nullptr) {
    const Peak peak = peak_of(*view.sight);
    scene.alertness = alertness_for(*view.sight);
    scene.target_light = peak.light;
    scene.target_stance = peak.stance;
  }
  if (view.blinds) {
    const std::int64_t half = std::clamp<std::int64_t>(view.distance.count / 8, 1, 50'000);
    const Point eye = raised({}, archetype_.body.eye);
    const Point corner{half, half, half};
    scene.walls.push_back({"blinds", *view.blinds, eye - corner, eye + corner});
  }
  return scene;
}

ActorId ScenarioGenerator::add_target(SceneBuilder& scene, std::string name, const Spot& spot,
                                      const Archetype* kind) const {
  const ActorId target = scene.add_actor(std::move(name), *target_team_, spot, kind);
  if (kind == nullptr && archetype_.body.eye != Body{}.eye) {
    scene.set_point_heights(target, {archetype_.body.eye});
  }
  scene.set_stance(target, scene.target_stance);
  scene.set_light(target, scene.target_light);
  return target;
}

void ScenarioGenerator::show(SceneBuilder& scene, ActorId target, const Placement& view, Ticks from,
                             Ticks until) const {
  if (view.sight != nullptr) {
    show_at(scene, target, view, {view.distance}, from, until);
    return;
  }
  if (until <= from) return;
  scene.add_hit(target, from);
  if (until - one_tick > from && until <= scene.last_tick) {
    scene.add_hit(target, until - one_tick);
  }
}

void ScenarioGenerator::show_at(SceneBuilder& scene, ActorId target, const Placement& view,
                                const Spot& spot, Ticks from, Ticks until) const {
  if (until <= from) return;
  scene.jump(target, from, spot);
  if (const std::int64_t gate = speed_to_be_seen(*view.sight).count; gate > 0) {
    scene.pace(target, spot, std::min(until - one_tick, scene.last_tick),
               {gate + gate / 4 + 2 * thousand});
  }
  if (until <= scene.last_tick) scene.jump(target, until, away_);
}

std::optional<Ticks> ScenarioGenerator::tick_of(State state, const Placement& view) const {
  SceneBuilder scene = new_scene({}, {}, view);
  Ticks alone;
  if (view.sight != nullptr) {
    const bool is_plain = holds_always(view.sight->when) && !has_factors(*view.sight);
    alone = is_plain ? timing().to_detected(*view.sight) : longest_wait;
  }
  scene.last_tick = std::min(longest_wait, start(view) + alone);
  show(scene, add_target(scene, "target"), view, start(view), never_ticks);
  return first_tick_in(scene, state);
}

Box ScenarioGenerator::wall_before(Micrometres distance, std::optional<Micrometres> top) const {
  const std::int64_t eye = archetype_.body.eye.count;
  const std::int64_t x = distance.count / 2;
  const std::int64_t thickness = std::clamp<std::int64_t>(x / 10, 1, 100'000);
  return {"wall",
          Box{}.layer,
          {x, std::min<std::int64_t>(0, eye) - million, -million},
          {x + thickness, top ? top->count : std::max<std::int64_t>(0, eye) + million, million}};
}

}  // namespace sightline::inline cmd_certify
