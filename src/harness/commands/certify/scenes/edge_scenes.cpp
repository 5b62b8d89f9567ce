// The edges of a sight's cone, and of the wider cone that holds a target.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "harness/commands/certify/generator/cone.hpp"
#include "harness/commands/certify/generator/generator.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
namespace {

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
    for (const auto& [name, steps] : sides_of_an_edge) {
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
  const auto side_at = [&](Micrometres distance) {
    return side_of(sight, wider ? sight.lose_fov : sight.fov, distance);
  };
  const Millidegrees side = side_at(far);
  if (is_range) return {{true, far}, {true, far, {side.count * 9 / 10}}, {true, far, side}};
  const Micrometres middle = std::min(part_way(sight, far, 50), sight.min_range + metres(500));
  std::vector<Edge> edges{{false, middle, side_at(middle)}, {false, far, side}};
  if (has_factors(sight) || !sight.fov_by_distance.empty()) {
    const Micrometres near = part_way(sight, far, 10);
    edges.push_back({false, near, side_at(near)});
  }
  return edges;
}

// Long enough for what a sight sees to show in the state.
Ticks dwell(const ScenarioGenerator& shop, const Placement& view) {
  const Ticks most = shop.ticks(seconds(5));
  const Ticks to_detected = shop.timing().to_detected(*view.sight);
  const Ticks wait = to_detected <= most ? to_detected : shop.timing().to_suspicious(*view.sight);
  return std::min(wait, most) + Ticks{2};
}

void add_entry_edge(ScenarioGenerator& shop, const Placement& view, bool is_range) {
  const SightPolicy& sight = *view.sight;
  const char* key = is_range ? "range" : "fov";
  const Ticks start = shop.start(view);
  // A slower sight misses a latecomer, and a quicker one is first to lose a passer-by.
  const std::array<std::pair<Ticks, Ticks>, 3> visits{
      {{start, never_ticks}, {shop.late_start(view), never_ticks}, {start, start + one_tick}}};
  std::vector<Scene> candidates;
  for (const auto& blinds : shop.blinds_for(sight)) {
    for (const auto& [from, until] : visits) {
      for (const Edge& edge : places_on(is_range, sight, false)) {
        Scene& scene = candidates.emplace_back(shop.stage(
            sight_topic(view, key),
            fmt::format("Just inside, on and just outside the {} of sight {}", key, sight.name),
            {&sight, edge.distance, {}, blinds}));
        scene.facings = several_facings();
        scene.last_tick =
            from + dwell(shop, view) + (until < never_ticks ? shop.interval(view) : Ticks{});
        for (const auto& [name, spot] : edge.marks()) {
          Player& target = shop.add_target(scene, name);
          // Pacing would leave a range's edge, so there the jump alone opens a speed gate.
          is_range ? target.jump(from, spot) : shop.show_at(scene, target, view, spot, from, until);
          if (is_range && until < never_ticks) target.jump(until, shop.away());
        }
      }
    }
  }
  shop.offer(std::move(candidates), {sight_key(view, key)});
}

// The same angle, above and below the view, and between above and beside.
void add_round_cone(ScenarioGenerator& shop, const Placement& view, Millidegrees pitch) {
  const SightPolicy& sight = *view.sight;
  const bool is_round = sight.vertical_fov == round_cone;
  if (is_round && sight.fov_by_distance.empty() && half_of(sight.fov) == half_turn) return;
  std::vector<Scene> candidates;
  for (const Edge& edge : places_on(false, sight, false)) {
    Scene& scene = candidates.emplace_back(
        shop.stage(sight_topic(view, pitch.count == 0 ? "vertical" : "pitched"),
                   fmt::format("On and just outside the top and bottom of sight {}", sight.name),
                   {&sight, edge.distance, {}, view.blinds}));
    scene.players.front().pitch = pitch;
    scene.last_tick = shop.start(view) + dwell(shop, view);
    for (const auto& [name, steps] : std::span(sides_of_an_edge).subspan(1)) {
      for (const std::int64_t up : {1, -1}) {
        const Millidegrees half = top_of(sight, edge.distance, pitch, up);
        const Millidegrees elevation = pitch + (half + Millidegrees{steps}) * up;
        const Point way = turn(rotation(to_nanodegrees(elevation)), edge.distance, {});
        Player& target = shop.add_target(scene, name + std::string(up > 0 ? "_above" : "_below"));
        target.points = {{.up = shop.archetype().body.eye + Micrometres{way.z}}};
        target.jump(shop.start(view), {{way.x}});
      }
    }
  }
  shop.offer(std::move(candidates),
             {sight_key(view, is_round ? "fov" : "vertical_fov"), {"body", "eye"}});
}

// A scene whose targets are detected in the middle of the cone, and the next sample after that.
std::pair<Scene, Ticks> detect_first(const ScenarioGenerator& shop, const Placement& view,
                                     const Edge& edge, const std::vector<Mark>& marks) {
  const Placement turning{view.sight, view.distance, {}, view.blinds};
  Scene scene = shop.stage({}, {}, turning);
  const Ticks interval = shop.interval(view);
  const std::optional<Ticks> by_sight = shop.tick_of(State::detected, view);
  const Ticks next = interval * (by_sight.value_or(shop.start(view)).count / interval.count + 1);
  scene.facings = {{0}, {137'300}};
  scene.last_tick = next - one_tick;
  const Spot home{view.distance, std::min(view.bearing, edge.bearing)};
  for (const Mark& mark : marks) {
    shop.show_at(scene, shop.add_target(scene, mark.name), view, home, shop.start(view),
                 never_ticks);
    if (!by_sight) scene.blows.push_back({mark.name, next - one_tick, "npc"});
  }
  return {scene, next};
}

// Long enough for a target that is no longer seen to be lost.
Ticks release_wait(const ScenarioGenerator& shop) {
  const Timing timing = shop.timing();
  return std::min(timing.to_lost(timing.level(full_meter)), shop.ticks(seconds(20))) + one_tick;
}

// With `briefly`, the targets leave after one tick, and a quicker sight is first to lose them.
Scene stage_holding(const ScenarioGenerator& shop, const Placement& view, const Edge& edge,
                    bool briefly) {
  const std::vector<Mark> marks = edge.marks();
  auto [scene, next] = detect_first(shop, view, edge, marks);
  scene.last_tick = next + release_wait(shop) + (briefly ? shop.interval(view) : Ticks{});
  for (std::size_t index = 0; index < marks.size(); ++index) {
    scene.players[index + 1].jump(next, marks[index].spot);
    if (briefly) scene.players[index + 1].jump(next + one_tick, shop.away());
  }
  return scene;
}

// Targets that are detected by damage just before a sample, which a slower sight does not share.
Scene stage_holding_unseen(const ScenarioGenerator& shop, const Placement& view, const Edge& edge) {
  Scene scene = shop.stage({}, {}, {view.sight, edge.distance, {}, view.blinds});
  const Ticks sample = shop.late_start(view);
  scene.facings = {{0}, {137'300}};
  scene.last_tick = sample + release_wait(shop);
  for (const auto& [name, spot] : edge.marks()) {
    shop.add_target(scene, name).jump(sample, spot);
    scene.blows.push_back({name, sample - one_tick, "npc"});
  }
  return scene;
}

void add_holding_edge(ScenarioGenerator& shop, Placement view, bool is_range) {
  const SightPolicy& sight = *view.sight;
  const char* key = is_range ? "lose_range" : "lose_fov";
  std::vector<Scene> candidates;
  for (const auto& blinds : shop.blinds_for(sight)) {
    view.blinds = blinds;
    for (const Edge& edge : places_on(is_range, sight, true)) {
      candidates.push_back(stage_holding(shop, view, edge, false));
      if (shop.archetype().sights.size() == 1) continue;
      candidates.push_back(stage_holding(shop, view, edge, true));
      candidates.push_back(stage_holding_unseen(shop, view, edge));
    }
  }
  for (Scene& scene : candidates) {
    scene.topic = sight_topic(view, key);
    scene.description =
        fmt::format("Detected targets step just inside, onto and just outside the {} of sight {}",
                    key, sight.name);
  }
  shop.offer(std::move(candidates), {sight_key(view, key)});
}

// Across the inner edge, which a band must hide; or, without a band, show every time.
void add_flicker(ScenarioGenerator& shop, const Placement& view, bool is_range) {
  const SightPolicy& sight = *view.sight;
  const std::vector<Edge> edges = places_on(is_range, sight, false);
  const Edge& edge = edges[is_range && view.bearing.count > 0 ? 1 : 0];
  if (edge.past(1).bearing > half_turn) return;
  auto [scene, next] = detect_first(shop, view, edge, {{"flickering"}});
  scene.topic = sight_topic(view, is_range ? "range_flicker" : "fov_flicker");
  scene.description = fmt::format("A detected target flickers across the {} of sight {}",
                                  is_range ? "range" : "fov", sight.name);
  scene.facings.clear();
  for (std::int64_t step = 0; step < 5; ++step) {
    scene.last_tick = next + shop.interval(view) * step;
    scene.players[1].jump(scene.last_tick, edge.past(1 - step % 2));
  }
  scene.last_tick += release_wait(shop);
  shop.keep(std::move(scene));
}

void add_lose_while(ScenarioGenerator& shop, const Placement& view) {
  const SightPolicy& sight = *view.sight;
  const bool is_range = sight.lose_range > sight.range;
  const std::vector<Edge> edges = places_on(is_range, sight, true);
  const Spot band = edges[is_range && view.bearing.count > 0 ? 1 : 0].past(0);
  Scene scene =
      shop.stage(sight_topic(view, "lose_while"),
                 fmt::format("Which targets the wider cone of sight {} takes in", sight.name),
                 {&sight, view.distance, {}, view.blinds});
  const Ticks interval = shop.interval(view);
  const Ticks first = shop.late_start(view);
  scene.last_tick = first + interval * 2 + dwell(shop, view);
  Player& seen = shop.add_target(scene, "seen_once");
  seen.jump(first, {view.distance, view.bearing});
  seen.jump(first + interval, band);
  shop.add_target(scene, "never_seen").jump(first, band);
  shop.add_target(scene, "detected_unseen").jump(first, band);
  scene.blows.push_back({"detected_unseen", first - one_tick, "npc"});
  shop.keep(std::move(scene));
}

}  // namespace

void add_edge_scenes(ScenarioGenerator& shop, const Placement& view) {
  const SightPolicy& sight = *view.sight;
  for (const bool is_range : {true, false}) {
    add_entry_edge(shop, view, is_range);
    if (is_range ? sight.lose_range > sight.range : sight.lose_fov > sight.fov) {
      add_holding_edge(shop, view, is_range);
    }
    add_flicker(shop, view, is_range);
  }
  if (sight.lose_range > sight.range || sight.lose_fov > sight.fov) add_lose_while(shop, view);
  add_round_cone(shop, view, {});
  add_round_cone(shop, view, {20'000});
  // Only a view that is straight up has room below it for a taller edge.
  if (sight.vertical_fov != round_cone && sight.vertical_fov >= degrees(180)) {
    add_round_cone(shop, view, {90'000});
  }
}

}  // namespace sightline::inline cmd_certify
