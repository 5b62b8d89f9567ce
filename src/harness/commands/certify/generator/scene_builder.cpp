#include "harness/commands/certify/generator/scene_builder.hpp"

#include <algorithm>
#include <variant>

#include "harness/commands/certify/generator/alertness.hpp"
#include "harness/commands/certify/generator/scenario_edits.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
namespace {

template <class Change>
void set_from_start(Scenario& scenario, ActorId actor, Change change, bool is_default) {
  std::erase_if(scenario.cues, [&](const Cue& cue) {
    return cue.actor == actor && std::holds_alternative<Change>(cue.change);
  });
  if (!is_default) scenario.cues.push_back({{}, actor, change});
}

Body usual_body(const Scenario& scenario, ActorId actor) {
  return scenario.actors[actor].spec.archetype ? scenario.archetype_of(actor).body : Body{};
}

}  // namespace

Point Spot::point() const {
  return raised(turn(rotation(to_nanodegrees(bearing)), distance, {}), height);
}

SceneBuilder::SceneBuilder(const Policy& policy, std::string topic_name, std::string description)
    : topic(std::move(topic_name)),
      scenario{.description = std::move(description),
               .policy = {std::shared_ptr<const Policy>(), &policy},
               .golden = std::nullopt} {}

ActorId SceneBuilder::add_actor(std::string name, std::string team, const Spot& spot,
                                const Archetype* archetype) {
  Actor& actor = scenario.actors.emplace_back();
  actor.spec = {.name = std::move(name), .team = std::move(team)};
  if (archetype != nullptr) {
    actor.spec.archetype =
        static_cast<std::uint32_t>(archetype - scenario.policy->archetypes.data());
    actor.spec.body = archetype->body;
  }
  actor.motion.position.push_back({{}, spot.point()});
  actor.motion.facing.emplace_back();
  actor.motion.pitch.emplace_back();
  return static_cast<ActorId>(scenario.actors.size() - 1);
}

ActorId SceneBuilder::add_observer(std::string name, const Archetype& archetype, const Spot& spot) {
  const ActorId observer = add_actor(std::move(name), archetype.team, spot, &archetype);
  motion(observer).facing.front().value = spot.bearing;
  return observer;
}

void SceneBuilder::set_point_heights(ActorId actor, const std::vector<Micrometres>& heights) {
  Body& body = spec(actor).body;
  body.points.clear();
  for (const Micrometres height : heights) body.points.push_back({.up = height});
  const Body usual = usual_body(scenario, actor);
  for (Stance& stance : body.stances) {
    if (!usual.find_stance(stance.name)) stance.points = body.points;
  }
}

void SceneBuilder::set_stance(ActorId actor, const std::string& stance) {
  Body& body = spec(actor).body;
  body.stances = usual_body(scenario, actor).stances;
  if (!body.find_stance(stance)) {
    body.stances.push_back({stance, body.eye, body.points});
    std::ranges::sort(body.stances, {}, &Stance::name);
  }
  set_from_start(scenario, actor, SetStance{*body.find_stance(stance)}, stance == standing_stance);
}

void SceneBuilder::set_light(ActorId actor, Billionths light) {
  set_from_start(scenario, actor, SetLight{light}, light == factor_one);
}

void SceneBuilder::jump(ActorId actor, Ticks tick, const Spot& spot) {
  std::vector<Keyframe<Point>>& path = motion(actor).position;
  const Nanoseconds time = time_of(tick);
  while (!path.empty() && path.back().time >= time) path.pop_back();
  path.push_back({time, spot.point(), !path.empty()});
}

void SceneBuilder::pace(ActorId actor, const Spot& spot, Ticks until, MicrometresPerSecond speed) {
  constexpr int most_segments = 120;
  std::vector<Keyframe<Point>>& path = motion(actor).position;
  const std::int64_t stride = divide_nearest(speed.count, scenario.tick_rate().per_second);
  const std::int64_t outer = spot.distance.count;
  const Rotation line = rotation(to_nanodegrees(spot.bearing));
  const Point from = path.back().value;
  Spot next = spot;
  next.distance.count = static_cast<std::int64_t>(
      divide_nearest<Int128>(Int128{from.x} * line.cosine + Int128{from.z} * line.sine, unit_one));
  Ticks tick = last_move(actor);
  for (int segment = 0; tick < until && segment < most_segments; ++segment) {
    const std::int64_t room_out = outer - next.distance.count;
    const std::int64_t room_in = outer / 3 - room_out;
    const bool inwards = room_in >= room_out || room_out < stride;
    const std::int64_t left = (until - tick).count;
    const std::int64_t strides =
        stride == 0 ? left
                    : std::clamp<std::int64_t>((inwards ? room_in : room_out) / stride, 1, left);
    tick.count += strides;
    next.distance.count += (inwards ? -stride : stride) * strides;
    path.push_back({time_of(tick), next.point()});
  }
}

Ticks SceneBuilder::last_move(ActorId actor) const {
  return scenario.tick_rate().ticks_up(scenario.actors[actor].motion.position.back().time);
}

RepeatedNoise& SceneBuilder::add_noise(ActorId source, Ticks tick, Point at, std::int64_t count) {
  RepeatedNoise& noise = scenario.noises.emplace_back();
  noise.first = {.time = time_of(tick) - Nanoseconds{count - 1}, .source = source, .at = at};
  if (count > 1) {
    noise.every = {1};
    noise.until = time_of(tick);
  }
  return noise;
}

Damage& SceneBuilder::add_hit(ActorId source, Ticks tick, ActorId victim) {
  return scenario.damage.emplace_back(Damage{time_of(tick), source, victim});
}

Nanoseconds SceneBuilder::time_of(Ticks tick) const {
  const TickRate rate = scenario.tick_rate();
  return rate.time(std::min(tick, rate.ticks_down(max_time) + Ticks{1}));
}

Scenario SceneBuilder::build() const {
  SceneBuilder whole = *this;
  add_decoy(whole);
  Scenario built = std::move(whole.scenario);
  built.file = topic;
  built.duration = built.tick_rate().time_up(built.tick_rate().ticks_up(time_of(last_tick)));
  built.recipe = std::make_shared<LevelRecipe>(LevelRecipe{.boxes = walls, .links = links});
  sort_actors(built);
  return built;
}

}  // namespace sightline::inline cmd_certify
