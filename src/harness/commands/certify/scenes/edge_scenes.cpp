// The edges of a sight's cone, and of the wider cone that holds a target.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "harness/commands/certify/generator/cone.hpp"
#include "harness/commands/certify/scenes/scene_families.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Near the eye or far from the origin, a float blurs an angle by more than one step.
constexpr std::array<std::pair<const char*, std::int64_t>, 5> sides_of_an_angle{
    {{"well_inside", -200}, {"inside", -1}, {"on_edge", 0}, {"outside", 1}, {"well_outside", 200}}};

struct Mark {
  std::string name;
  Spot spot;
};

// One edge of one cone, as met from one place on it.
struct Edge {
  bool is_range = false;
  Micrometres distance;
  Millidegrees bearing;

  Spot past(std::int64_t steps) const {
    if (is_range) return {distance + one_millimetre * steps, bearing};
    return {distance, bearing + Millidegrees{steps}};
  }

  std::vector<Mark> marks() const {
    std::vector<Mark> marks;
    using Sides = std::span<const std::pair<const char*, std::int64_t>>;
    for (const auto& [name, steps] : is_range ? Sides(sides_of_an_edge) : sides_of_an_angle) {
      const Spot spot = past(steps);
      if (spot.distance.count < 0 || spot.bearing.count < 0 || spot.bearing > half_turn) continue;
      marks.push_back({is_range ? name : std::string(name) + "_right", spot});
      if (!is_range) marks.push_back({std::string(name) + "_left", {spot.distance, -spot.bearing}});
    }
    return marks;
  }
};

// From the middle of the edge to its corner, where other sights are least likely to reach.
std::vector<Edge> places_on(bool is_range, const SightPolicy& sight, bool wider) {
  const Micrometres far = whole_millimetres(wider ? sight.lose_range : sight.range);
  const Nanodegrees fov = wider ? sight.lose_fov : sight.fov;
  const auto side_at = [&](Micrometres distance) { return side_of(sight, fov, distance); };
  const auto end_at = [&](Millidegrees bearing) {
    return Edge{is_range, range_along(sight, far, bearing), bearing};
  };
  const Millidegrees side = corner_of(sight, fov, far);
  if (is_range) return {end_at({}), end_at({side.count * 9 / 10}), end_at(side)};
  const Micrometres middle = std::min(part_way(sight, far, 50), sight.min_range + metres(500));
  std::vector<Edge> edges{{false, middle, side_at(middle)}, end_at(side)};
  if (has_factors(sight) || !sight.fov_by_distance.empty()) {
    const Micrometres near = part_way(sight, far, 10);
    edges.push_back({false, near, side_at(near)});
  }
  return edges;
}

// Long enough for what a sight sees to show in the state.
Ticks dwell(const ScenarioGenerator& generator, const Placement& view) {
  const Ticks most = generator.ticks(seconds(5));
  const Ticks to_detected = generator.timing().to_detected(*view.sight);
  const Ticks wait =
      to_detected <= most ? to_detected : generator.timing().to_suspicious(*view.sight);
  return std::min(wait, most) + Ticks{2};
}

void add_entry_edge(ScenarioGenerator& generator, const Placement& view, bool is_range) {
  const SightPolicy& sight = *view.sight;
  const char* key = is_range ? "range" : "fov";
  const Ticks start = generator.start(view);
  // A slower sight misses a latecomer, and a quicker one is first to lose a passer-by.
  const std::array<std::pair<Ticks, Ticks>, 3> visits{
      {{start, never_ticks}, {generator.late_start(view), never_ticks}, {start, start + one_tick}}};
  std::vector<SceneBuilder> candidates;
  for (const auto& blinds : generator.blinds_for(sight)) {
    for (const auto& [from, until] : visits) {
      for (const Edge& edge : places_on(is_range, sight, false)) {
        SceneBuilder& scene = candidates.emplace_back(generator.new_scene(
            sight_topic(view, key),
            fmt::format("Just inside, on and just outside the {} of sight {}", key, sight.name),
            {&sight, edge.distance, {}, blinds}));
        scene.last_tick = from + dwell(generator, view) +
                          (until < never_ticks ? generator.interval(view) : Ticks{});
        for (const auto& [name, spot] : edge.marks()) {
          const ActorId target = generator.add_target(scene, name);
          // Pacing would leave a range's edge, so there the jump alone opens a speed gate.
          is_range ? scene.jump(target, from, spot)
                   : generator.show_at(scene, target, view, spot, from, until);
          if (is_range && until < never_ticks) scene.jump(target, until, generator.away());
        }
      }
    }
  }
  generator.keep_best(std::move(candidates), {sight_key(view, key)});
}

// The same angle, above and below the view, and between above and beside.
void add_round_cone(ScenarioGenerator& generator, const Placement& view, Millidegrees pitch) {
  const SightPolicy& sight = *view.sight;
  const bool is_round = sight.vertical_fov == round_cone;
  if (is_round && sight.fov_by_distance.empty() && half_of(sight.fov) == half_turn) return;
  std::vector<SceneBuilder> candidates;
  for (const Edge& edge : places_on(false, sight, false)) {
    SceneBuilder& scene = candidates.emplace_back(generator.new_scene(
        sight_topic(view, pitch.count == 0 ? "vertical" : "pitched"),
        fmt::format("On and just outside the top and bottom of sight {}", sight.name),
        {&sight, edge.distance, {}, view.blinds}));
    scene.motion(SceneBuilder::npc).pitch.front().value = pitch;
    scene.last_tick = generator.start(view) + dwell(generator, view);
    for (const auto& [name, steps] : sides_of_an_angle) {
      if (steps == -1) continue;
      for (const std::int64_t up : {1, -1}) {
        const Millidegrees half = top_of(sight, edge.distance, pitch, up);
        const Millidegrees elevation = pitch + (half + Millidegrees{steps}) * up;
        const Point way = turn(rotation(to_nanodegrees(elevation)), edge.distance, {});
        const ActorId target =
            generator.add_target(scene, name + std::string(up > 0 ? "_above" : "_below"));
        scene.set_point_heights(target, {generator.archetype().body.eye + Micrometres{way.z}});
        scene.jump(target, generator.start(view), {{way.x}});
      }
    }
  }
  generator.keep_best(std::move(candidates),
                      {sight_key(view, is_round ? "fov" : "vertical_fov"), {"body", "eye"}});
}

// A scene whose targets are detected in the middle of the cone, and the next sample after that.
std::pair<SceneBuilder, Ticks> detect_first(const ScenarioGenerator& generator,
                                            const Placement& view, const Edge& edge,
                                            const std::vector<Mark>& marks) {
  const Placement ahead{view.sight, view.distance, {}, view.blinds};
  SceneBuilder scene = generator.new_scene({}, {}, ahead);
  const Ticks interval = generator.interval(view);
  const std::optional<Ticks> by_sight = generator.tick_of(State::detected, view);
  const Ticks next =
      interval * (by_sight.value_or(generator.start(view)).count / interval.count + 1);
  scene.last_tick = next - one_tick;
  const Spot home{view.distance, std::min(view.bearing, edge.bearing)};
  for (const Mark& mark : marks) {
    const ActorId target = generator.add_target(scene, mark.name);
    generator.show_at(scene, target, view, home, generator.start(view), never_ticks);
    if (!by_sight) scene.add_hit(target, next - one_tick);
  }
  return {scene, next};
}

// Long enough for a target that is no longer seen to be lost.
Ticks release_wait(const ScenarioGenerator& generator) {
  const Timing timing = generator.timing();
  return std::min(timing.to_lost(timing.level(full_meter)), generator.ticks(seconds(20))) +
         one_tick;
}

// With `briefly`, the targets leave after one tick, and a quicker sight is first to lose them.
SceneBuilder holding_scene(const ScenarioGenerator& generator, const Placement& view,
                           const Edge& edge, bool briefly) {
  const std::vector<Mark> marks = edge.marks();
  auto [scene, next] = detect_first(generator, view, edge, marks);
  scene.last_tick = next + release_wait(generator) + (briefly ? generator.interval(view) : Ticks{});
  ActorId target = SceneBuilder::first_target;
  for (const Mark& mark : marks) {
    scene.jump(target, next, mark.spot);
    if (briefly) scene.jump(target, next + one_tick, generator.away());
    ++target;
  }
  return scene;
}

// Targets that are detected by damage just before a sample, which a slower sight does not share.
SceneBuilder unseen_holding_scene(const ScenarioGenerator& generator, const Placement& view,
                                  const Edge& edge) {
  SceneBuilder scene = generator.new_scene({}, {}, {view.sight, edge.distance, {}, view.blinds});
  const Ticks sample = generator.late_start(view);
  scene.last_tick = sample + release_wait(generator);
  for (const auto& [name, spot] : edge.marks()) {
    const ActorId target = generator.add_target(scene, name);
    scene.jump(target, sample, spot);
    scene.add_hit(target, sample - one_tick);
  }
  return scene;
}

void add_holding_edge(ScenarioGenerator& generator, Placement view, bool is_range) {
  const SightPolicy& sight = *view.sight;
  const char* key = is_range ? "lose_range" : "lose_fov";
  std::vector<SceneBuilder> candidates;
  for (const auto& blinds : generator.blinds_for(sight)) {
    view.blinds = blinds;
    for (const Edge& edge : places_on(is_range, sight, true)) {
      candidates.push_back(holding_scene(generator, view, edge, false));
      if (generator.archetype().sights.size() == 1) continue;
      candidates.push_back(holding_scene(generator, view, edge, true));
      candidates.push_back(unseen_holding_scene(generator, view, edge));
    }
  }
  for (SceneBuilder& scene : candidates) {
    scene.topic = sight_topic(view, key);
    scene.scenario.description =
        fmt::format("Detected targets step just inside, onto and just outside the {} of sight {}",
                    key, sight.name);
  }
  generator.keep_best(std::move(candidates), {sight_key(view, key)});
}

// Across the inner edge, which a band must hide; or, without a band, show every time.
void add_flicker(ScenarioGenerator& generator, const Placement& view, bool is_range) {
  const SightPolicy& sight = *view.sight;
  const std::vector<Edge> edges = places_on(is_range, sight, false);
  const Edge& edge = edges[is_range && view.bearing.count > 0 ? 1 : 0];
  if (edge.past(1).bearing > half_turn) return;
  auto [scene, next] = detect_first(generator, view, edge, {{"flickering"}});
  scene.topic = sight_topic(view, is_range ? "range_flicker" : "fov_flicker");
  scene.scenario.description = fmt::format("A detected target flickers across the {} of sight {}",
                                           is_range ? "range" : "fov", sight.name);
  for (std::int64_t step = 0; step < 5; ++step) {
    scene.last_tick = next + generator.interval(view) * step;
    scene.jump(SceneBuilder::first_target, scene.last_tick, edge.past(step % 2 == 0 ? 1 : -1));
  }
  scene.last_tick += release_wait(generator);
  generator.keep(std::move(scene));
}

void add_lose_while(ScenarioGenerator& generator, const Placement& view) {
  const SightPolicy& sight = *view.sight;
  const bool is_range = sight.lose_range > sight.range;
  const std::vector<Edge> edges = places_on(is_range, sight, true);
  const Spot band = edges[is_range && view.bearing.count > 0 ? 1 : 0].past(-2);
  SceneBuilder scene = generator.new_scene(
      sight_topic(view, "lose_while"),
      fmt::format("Which targets the wider cone of sight {} takes in", sight.name),
      {&sight, view.distance, {}, view.blinds});
  const Ticks interval = generator.interval(view);
  const Ticks first = generator.late_start(view);
  scene.last_tick = first + interval * 2 + dwell(generator, view);
  const ActorId seen = generator.add_target(scene, "seen_once");
  scene.jump(seen, first, {view.distance, view.bearing});
  scene.jump(seen, first + interval, band);
  scene.jump(generator.add_target(scene, "never_seen"), first, band);
  const ActorId unseen = generator.add_target(scene, "detected_unseen");
  scene.jump(unseen, first, band);
  scene.add_hit(unseen, first - one_tick);
  generator.keep(std::move(scene));
}

}  // namespace

void add_edge_scenes(ScenarioGenerator& generator, const Placement& view) {
  const SightPolicy& sight = *view.sight;
  for (const bool is_range : {true, false}) {
    add_entry_edge(generator, view, is_range);
    if (is_range ? sight.lose_range > sight.range : sight.lose_fov > sight.fov) {
      add_holding_edge(generator, view, is_range);
    }
    add_flicker(generator, view, is_range);
  }
  if (sight.lose_range > sight.range || sight.lose_fov > sight.fov) add_lose_while(generator, view);
  add_round_cone(generator, view, {});
  add_round_cone(generator, view, {20'000});
  // Only a view that is straight up has room below it for a taller edge.
  if (sight.vertical_fov != round_cone && sight.vertical_fov >= degrees(180)) {
    add_round_cone(generator, view, {90'000});
  }
}

}  // namespace sightline::inline cmd_certify
