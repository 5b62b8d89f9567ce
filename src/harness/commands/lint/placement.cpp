// Actors whose keyframes put them where nobody can stand.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/commands/lint/checks.hpp"
#include "harness/commands/lint/enclosure.hpp"
#include "harness/scenario/object_motion.hpp"
#include "harness/scenario/reachable_behavior.hpp"
#include "harness/trace/trace_recorder.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_lint {
namespace {

struct Stop {
  ActorId actor;
  std::size_t keyframe;
  Nanoseconds time;
  Point feet;
};

// An absent actor may wait anywhere. It stays at a keyframe until it moves on or jumps.
bool is_ever_there(const Actor& actor, std::size_t keyframe) {
  const auto& path = actor.motion.position;
  const Nanoseconds from = keyframe == 0 ? Nanoseconds{} : path[keyframe].time;
  Nanoseconds to = path[keyframe].time + Nanoseconds{1};
  if (keyframe + 1 == path.size()) {
    to = never;
  } else if (path[keyframe + 1].jump) {
    to = path[keyframe + 1].time;
  }
  return std::ranges::any_of(actor.present,
                             [&](TimeSpan span) { return span.from < to && from < span.to; });
}

std::vector<Stop> stops_of(const Scenario& scenario) {
  std::vector<Stop> stops;
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    const auto& path = scenario.actors[actor].motion.position;
    if (scenario.actors[actor].spec.kind == ActorKind::sound) continue;
    for (std::size_t index = 0; index < path.size(); ++index) {
      if (index > 0 && path[index].time > scenario.duration) break;
      if (!is_ever_there(scenario.actors[actor], index)) continue;
      stops.push_back({actor, index, path[index].time, path[index].value});
    }
  }
  return stops;
}

Place place_of(const Field& top, const Scenario& scenario, const Stop& stop) {
  const Field actor = top.require("actors").require(scenario.name_of(stop.actor));
  const std::optional<Field> path = actor.find("path");
  std::vector<Field> keyframes = path && path->is_list() ? path->items() : std::vector<Field>{};
  keyframes.insert(keyframes.begin(), actor);
  std::erase_if(keyframes, [](const Field& keyframe) { return !keyframe.find("at"); });
  if (stop.keyframe >= keyframes.size()) return actor.place();
  return keyframes[stop.keyframe].require("at").place();
}

// An observer's eye, or the top of what others can see: a crouching target may fit under a table.
Point head_of(const Scenario& scenario, const Stop& stop) {
  const ActorSpec& spec = scenario.actors[stop.actor].spec;
  const std::vector<BodyPoint> points = spec.body.visible_points();
  const auto top = std::max_element(points.begin(), points.end(),
                                    [](BodyPoint a, BodyPoint b) { return a.up < b.up; });
  return raised(stop.feet, spec.archetype ? spec.body.eye : top->up);
}

// Smoke and bushes are meant to be stood in; the sign of them is that some sense ignores them.
bool is_solid(const Scenario& scenario, std::uint32_t object, Nanoseconds time) {
  const std::string& layer = scenario.level.collision->mesh().objects[object].layer;
  const auto lists_it = [&](const std::vector<std::string>& layers) {
    return std::find(layers.begin(), layers.end(), layer) != layers.end();
  };
  for (const Archetype& archetype : scenario.policy->archetypes) {
    if (archetype.hearing && lists_it(archetype.hearing->ignores)) return false;
    for (const SightPolicy& sight : archetype.sights) {
      if (lists_it(sight.ignores)) return false;
    }
  }
  const auto door = std::find_if(scenario.doors.begin(), scenario.doors.end(),
                                 [&](const Door& one) { return one.object == object; });
  if (door != scenario.doors.end() && door->npcs_open) return false;  // It may be held open.
  return door == scenario.doors.end() ||
         std::any_of(door->present.begin(), door->present.end(),
                     [&](TimeSpan span) { return span.from <= time && time < span.to; });
}

std::string who_and_where(const Scenario& scenario, const Stop& stop) {
  return fmt::format("'{}' stands at {} at {}", scenario.name_of(stop.actor),
                     point_text(stop.feet, scenario.space), time_text(stop.time));
}

// A head, as it stands to the objects that never move, or to one that does.
struct HeadAtRest {
  const Stop* stop;
  Point at;
  std::optional<std::uint32_t> mover;
};

std::vector<HeadAtRest> heads_at_rest(const Scenario& scenario, const std::vector<Stop>& stops) {
  const TickRate rate = scenario.tick_rate();
  std::vector<HeadAtRest> heads;
  for (const Stop& stop : stops) {
    const Point head = head_of(scenario, stop);
    heads.push_back({&stop, head});
    for (const Door& door : scenario.doors) {
      if (!door.moves()) continue;
      const Point at =
          ObjectTransform(object_pose(door, rate.instant(stop.time), rate)).to_rest(head);
      if (scenario.level.collision->bounds(door.object).meets({at, at}))
        heads.push_back({&stop, at, door.object});
    }
  }
  return heads;
}

// Each of these warns once for an actor: a recorded path may have thousands of keyframes.

void check_walls(const Field& top, const Scenario& scenario, const std::vector<Stop>& stops,
                 Warnings& warnings) {
  const Mesh& mesh = scenario.level.collision->mesh();
  const std::vector<HeadAtRest> tried = heads_at_rest(scenario, stops);
  std::set<std::uint32_t> moving;
  for (const Door& door : scenario.doors) {
    if (door.moves()) moving.insert(door.object);
  }
  // Just over and just under each head: a camera on a floor or a ceiling is not inside it.
  std::vector<Point> heads;
  for (const HeadAtRest& head : tried) {
    for (const std::int64_t rise : {1, -1}) heads.push_back(raised(head.at, {rise}));
  }
  const auto enclosures = enclosing_objects(mesh, heads);
  std::set<ActorId> told;
  for (std::size_t index = 0; index < tried.size(); ++index) {
    const Stop& stop = *tried[index].stop;
    for (const std::uint32_t object : enclosures[2 * index]) {
      if (tried[index].mover ? object != *tried[index].mover : moving.contains(object)) continue;
      if (std::ranges::count(enclosures[2 * index + 1], object) == 0) continue;
      if (!is_solid(scenario, object, stop.time) || !told.insert(stop.actor).second) continue;
      warnings.push_back(
          {Lint::inside_wall, place_of(top, scenario, stop),
           fmt::format("{}, with its head inside '{}', which blocks its lines of sight",
                       who_and_where(scenario, stop), mesh.objects[object].name),
           "move it into the open; a position is [x, z] or [x, y, z], of the feet"});
    }
  }
}

// Those whose behaviour tries to walk during the run.
std::set<ActorId> walkers(const Scenario& scenario) {
  std::set<ActorId> actors;
  if (!scenario.behavior) return actors;
  BehaviorRecorder recorder(scenario, scope_of(Detail::events));
  for (Replay replay(scenario); replay.next_tick();) {
    for (const TraceEvent& event : recorder.take(replay)) {
      if (event.behavior->kind == BehaviorKind::travel)
        actors.insert(*scenario.find_actor(event.observer));
    }
  }
  return actors;
}

// Those that walk or sense over the navmesh, and the `candidates` that are sensed over it.
std::set<ActorId> navmesh_users(const Scenario& scenario, const std::set<ActorId>& candidates) {
  if (candidates.empty()) return {};
  std::set<ActorId> users = walkers(scenario);
  for (ActorId observer = 0; observer < scenario.actors.size(); ++observer) {
    if (!scenario.actors[observer].spec.archetype) continue;
    const auto needs_it = [&](std::uint32_t index) {
      return scenario.policy->archetypes[index].needs_navmesh();
    };
    if (std::ranges::none_of(reachable_of(scenario, observer).archetypes, needs_it)) continue;
    users.insert(observer);
    for (const ActorId target : candidates) {
      if (target != observer && scenario.may_pair(observer, target)) users.insert(target);
    }
  }
  return users;
}

void check_navmesh(const Field& top, const Scenario& scenario, const std::vector<Stop>& stops,
                   Warnings& warnings) {
  std::set<ActorId> off;
  std::vector<Stop> first_stops;
  for (const Stop& stop : stops) {
    if (!scenario.level.navmesh->locate(stop.feet) && off.insert(stop.actor).second)
      first_stops.push_back(stop);
  }
  const std::set<ActorId> users = navmesh_users(scenario, off);
  for (const Stop& stop : first_stops) {
    if (!users.contains(stop.actor)) continue;
    warnings.push_back(
        {Lint::off_navmesh, place_of(top, scenario, stop),
         who_and_where(scenario, stop) +
             ", over 1 m from the navmesh, where no sense or path that uses it works",
         "move its feet onto a walkable floor; check the height first"});
  }
}

}  // namespace

void lint_placement(const Field& top, const Scenario& scenario, Warnings& warnings) {
  const std::vector<Stop> stops = stops_of(scenario);
  if (scenario.level.collision) check_walls(top, scenario, stops, warnings);
  if (scenario.level.navmesh) check_navmesh(top, scenario, stops, warnings);
}

}  // namespace sightline::inline cmd_lint
