#include "harness/scenario/file/patrol_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <vector>

#include "harness/scenario/door_settings.hpp"
#include "harness/scenario/file/straight_walk.hpp"
#include "harness/scenario/play/stuck_watch.hpp"
#include "runtime/behavior/behavior.hpp"
#include "runtime/behavior/body/footing.hpp"
#include "runtime/behavior/script.hpp"
#include "runtime/world/agents/terrain_of.hpp"

namespace sightline::inline scenario {
namespace {

// The level with every door open that ever opens or moves.
SceneQuery most_open(const Scenario& scenario) {
  SceneQuery scene(scenario.level);
  for (const Door& door : scenario.doors) {
    if (never_opens(door)) {
      scene.set_door({door.object});
    } else {
      scene.set_present(door.object, false);
    }
  }
  if (scenario.level.collision) scene.doors().refresh(*scenario.level.collision, {});
  return scene;
}

class PatrolCheck {
 public:
  explicit PatrolCheck(const Scenario& scenario)
      : scenario_(scenario),
        scene_(most_open(scenario)),
        terrain_(terrain_of(scene_)),
        straight_(scenario, terrain_) {
    update_walls(scene_, terrain_);
  }
  PatrolCheck(const PatrolCheck&) = delete;
  PatrolCheck& operator=(const PatrolCheck&) = delete;

  void check(const Field& field, ActorId actor) {
    const Actor& its = scenario_.actors[actor];
    const MovementSettings& movement = scenario_.archetype_of(actor).behavior->movement;
    const Point start = its.motion.position.front().value;
    terrain_.walker = {movement.is_solid(),
                       its.spec.body.eye,
                       movement.highest_step(terrain_.navmesh != nullptr),
                       {},
                       start};
    const std::vector<PatrolStop>& stops = scenario_.behavior->agents[actor].patrol;
    const std::vector<Field> fields = field.require("behavior").require("patrol").items();
    if (terrain_.navmesh != nullptr) return check_on_navmesh(field, fields, stops, start);
    if (!scenario_.level.collision || !movement.is_solid()) return;
    // The last leg leads back to the first stop.
    straight_.start_at(start);
    for (std::size_t leg = 0; leg <= stops.size(); ++leg)
      check_straight(fields[leg % stops.size()], stops[leg % stops.size()].at);
  }

 private:
  std::string text(Point at) const { return point_text(at, scenario_.space); }

  bool has_path(const NavLocation& from, const NavLocation& to) {
    return terrain_.finder.length(*terrain_.navmesh, {from, to, terrain_.walls}).has_value();
  }

  std::string why_no_path(const NavLocation& from, const NavLocation& to) {
    const std::vector doors =
        terrain_.finder.obstacles_in_the_way(*terrain_.navmesh, {from, to, terrain_.walls});
    if (doors.empty()) return "no path leads there";
    return fmt::format(
        "'{}' is always in the way; move it, or if it is a door, give it 'npcs_open'",
        scenario_.level.collision->mesh().objects[doors.front()].name);
  }

  // Of each polygon, the point that is nearest; the nearest of these first.
  std::vector<NavLocation> floors_near(Point at) const {
    const Navmesh& navmesh = *terrain_.navmesh;
    NavScratch scratch;
    std::vector<NavLocation> floors;
    floors.reserve(navmesh.polygon_count());
    for (std::uint32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
      const std::span<const NavEdge> edges = navmesh.edges(polygon);
      Point nearest = edges.front().start;
      bool is_inside = true;
      for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        const Point a = edges[edge].start;
        const Point b = edges[(edge + 1) % edges.size()].start;
        const Point on_edge = nearest_in_xz(a, b, in_xz(at));
        if (xz_distance(on_edge, at) < xz_distance(nearest, at)) nearest = on_edge;
        is_inside = is_inside && xz_area(a, b, at) >= 0;
      }
      floors.push_back(
          navmesh.slide({polygon, edges.front().start}, in_xz(is_inside ? at : nearest), scratch));
    }
    std::ranges::sort(floors, {}, [&](const NavLocation& floor) {
      return std::tuple(squared_length(floor.at - at), floor.at, floor.polygon);
    });
    return floors;
  }

  std::string nearest_floor(Point at, const std::optional<NavLocation>& from) {
    for (const NavLocation& floor : floors_near(at)) {
      if (from && !has_path(*from, floor)) continue;
      const Point feet = floor_under(floor.at, terrain_).value_or(floor.at);
      return fmt::format("; the nearest floor{} is at {}, {} away",
                         from ? " that it can reach" : "", text(feet),
                         length_text(to_micrometres(distance(at, feet)), scenario_.space));
    }
    return {};
  }

  void check_on_navmesh(const Field& actor, const std::vector<Field>& fields,
                        const std::vector<PatrolStop>& stops, Point start) {
    const std::optional<NavLocation> from = terrain_.navmesh->locate(start);
    if (!from) {
      actor.find("at").value_or(actor).fail(
          fmt::format("'{}' patrols, but starts over 1 m from the navmesh, at {}{}", actor.key(),
                      text(start), nearest_floor(start, std::nullopt)));
    }
    for (std::size_t index = 0; index < stops.size(); ++index) {
      const Point stop = stops[index].at;
      const std::optional<NavLocation> to = terrain_.navmesh->locate(stop);
      if (to && has_path(*from, *to)) continue;
      fields[index].fail(
          fmt::format("'{}' cannot reach {}: {}{}", actor.key(), text(stop),
                      to ? why_no_path(*from, *to) : "it is over 1 m from the navmesh",
                      nearest_floor(stop, from)));
    }
  }

  void check_straight(const Field& field, Point stop) {
    constexpr std::int64_t pace = 100'000;
    Point feet = straight_.places().front();
    for (; in_xz(feet) != in_xz(stop); feet = straight_.places().front(), --paces_left_) {
      if (paces_left_ == 0 || straight_.may_be_on_moving_floor()) return;
      const std::optional<Blockage> obstacle = straight_.pace(
          part_way(feet, {stop.x, feet.y, stop.z}, pace, xz_distance(feet, stop).count));
      if (!obstacle) continue;
      field.fail(fmt::format(
          "without a navmesh it walks straight, and would be stuck {}; add 'navmesh: {{}}' to "
          "'level', or a stop that leads round",
          stuck_text({{}, feet, stop, *obstacle}, scenario_)));
    }
    const Field at = field.is_map() ? field.require("at") : field;
    const auto is_near = [&](Point place) { return std::abs(stop.y - place.y) <= million; };
    if (at.lacks_height() || std::ranges::any_of(straight_.places(), is_near) ||
        straight_.may_be_on_moving_floor() || !floor_under(feet, terrain_)) {
      return;
    }
    field.fail(fmt::format("it cannot reach {}; the nearest floor that it reaches is at {}",
                           text(stop), text(feet)));
  }

  const Scenario& scenario_;
  SceneQuery scene_;
  Terrain terrain_;
  StraightWalk straight_;
  std::int64_t paces_left_ = 100'000;  // What lies further on fails the run, if it gets there.
};

}  // namespace

void check_patrols(const Field& actors, const Scenario& scenario) {
  if (!scenario.behavior) return;
  PatrolCheck patrols(scenario);
  for (const Field& field : actors.entries()) {
    const ActorId actor = *scenario.find_actor(field.key());
    if (!scenario.behavior->agents[actor].patrol.empty()) patrols.check(field, actor);
  }
}

}  // namespace sightline::inline scenario
