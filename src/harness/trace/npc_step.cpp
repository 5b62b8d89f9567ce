#include "harness/trace/npc_step.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

constexpr Micrometres floor_margin{10'000};

Point kept_in_world(Point point) {
  const auto kept = [](std::int64_t part) {
    return std::clamp(part, -max_coordinate.count, max_coordinate.count);
  };
  return {kept(point.x), kept(point.y), kept(point.z)};
}

bool is_cut(const NpcStep& step, Point from, Point to) {
  return step.simulation->scene_query().blocked(kept_in_world(from), kept_in_world(to),
                                                SceneQuery::for_npc_steps);
}

std::optional<LineHit> first_cut(const NpcStep& step, Point from, Point to) {
  const SceneQuery& scene = step.simulation->scene_query();
  return scene.first_hit(kept_in_world(from), kept_in_world(to), SceneQuery::for_npc_steps);
}

std::string object_text(const NpcStep& step, const LineHit& hit) {
  return '\'' + step.scenario->level.collision->mesh().objects[hit.object].name + '\'';
}

Micrometres step_height_of(const NpcStep& step) {
  return step.behavior->movement.highest_step(step.scenario->level.navmesh != nullptr);
}

Micrometres eye_height_of(const NpcStep& step) {
  return step.simulation->state().actors[step.actor].stance == 0
             ? step.body().eye
             : step.body().stances[step.simulation->state().actors[step.actor].stance - 1].eye;
}

std::int64_t run_between(Point a, Point b) {
  return square_root(squared_length({b.x - a.x, 0, b.z - a.z}));
}

// On stairs it may go across and then up or down, or the other way round.
bool is_walled_off(const NpcStep& step, Point from, Point to) {
  const auto at_height = [&](Micrometres height) {
    const Point a = raised(from, height);
    const Point b = raised(to, height);
    return is_cut(step, a, b) && is_cut(step, a, {b.x, a.y, b.z}) &&
           is_cut(step, {a.x, b.y, a.z}, b);
  };
  const Micrometres low = step_height_of(step);
  const Micrometres eye = eye_height_of(step);
  return eye > low ? at_height(low) || at_height(eye) : at_height(low) && at_height(eye);
}

// Within one tick it may have turned a corner.
bool has_short_way_round(const NpcStep& step) {
  const Navmesh* navmesh = step.scenario->level.navmesh.get();
  if (navmesh == nullptr) return false;
  const std::optional<NavLocation> start = navmesh->locate(step.from.feet);
  const std::optional<NavLocation> end = navmesh->locate(step.to.feet);
  const Micrometres longest{4 * run_between(step.from.feet, step.to.feet) + million};
  std::vector<const Obstacle*> walls;
  step.simulation->scene_query().list_npc_walls(walls);
  NavPath path;
  if (!start || !end ||
      !PathFinder().find(*navmesh, {*start, *end, walls, Traveller::walker, longest}, path))
    return false;
  std::vector<Point>& way = path.points;
  for (Point& point : way) point.y += step.from.feet.y - start->at.y;
  way.insert(way.begin(), step.from.feet);
  way.push_back(step.to.feet);
  const auto is_closed = [&](Point a, Point b) { return is_walled_off(step, a, b); };
  return std::adjacent_find(way.begin(), way.end(), is_closed) == way.end();
}

// It may walk out of one that has shut on it.
bool is_in_door(const NpcStep& step, Point at, std::uint32_t object) {
  return std::ranges::count(step.scenario->doors, object, &Door::object) > 0 &&
         step.simulation->scene_query().bounds(object).meets({at, at});
}

// The task that has the movement, as far as the policy tells.
std::optional<TaskKind> leading_task(const NpcStep& step) {
  const Agent& agent = step.agent();
  const BehaviorLibrary& library = *step.behavior->library;
  if (agent.running) {
    const ActionBase& action = *library.actions[agent.running->action];
    if (action.roots || action.task) return std::nullopt;
  }
  if (!step.behavior->graph) return TaskKind::fight;
  for (const ActiveMode& active : agent.modes) {
    const std::vector<Task>& tasks = library.graphs[active.graph].modes[active.mode].tasks;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      const Task& task = tasks[index];
      if (active.tasks[index].status != TaskStatus::running || task.kind == TaskKind::wait ||
          task.kind == TaskKind::act) {
        continue;
      }
      return task.speed == MicrometresPerSecond{} ? std::nullopt : std::optional(task.kind);
    }
  }
  return std::nullopt;
}

// Its primary, if that is alive and was seen or touched in the last second.
std::optional<Pair> target_at_hand(const NpcStep& step) {
  const ActorId target = step.simulation->primary(step.actor);
  if (target == nobody || step.behavior_system->health(target) == 0) return std::nullopt;
  const Pair pair = step.simulation->pair(step.actor, target);
  const Ticks now = step.simulation->next_tick() - Ticks{1};
  const Ticks second{step.scenario->tick_rate().per_second};
  if (pair.state != State::detected || !(pair.seen || pair.is_current(Sense::touch, now, second)))
    return std::nullopt;
  return pair;
}

bool is_a_fight(std::optional<TaskKind> task) {
  return task == TaskKind::engage || task == TaskKind::fight;
}

// Footwork moves it away from an NPC within `avoid`, even towards the target.
bool is_pushed_towards(const NpcStep& step, ActorId target, Micrometres avoid) {
  const SimulationState& state = step.simulation->state();
  const Point feet = step.from.feet;
  for (ActorId other = 0; other < step.scenario->actors.size(); ++other) {
    if (other == step.actor || other == target || !step.behavior_system->has_agent(other) ||
        state.actors[other].presence != Presence::active) {
      continue;
    }
    const Point at = state.poses[other].feet;
    if (run_between(at, feet) < avoid.count && std::abs(at.y - feet.y) <= 2 * million &&
        xz_dot(in_xz(feet - at), in_xz(state.poses[target].feet - feet)) > 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool has_floor_beneath(const NpcStep& step, Point feet) {
  return is_cut(step, raised(feet, step_height_of(step)), raised(feet, -metres(1000)));
}

std::optional<std::uint32_t> object_underfoot(const NpcStep& step) {
  const Point feet = step.to.feet;
  const auto floor = first_cut(step, raised(feet, floor_margin), raised(feet, -floor_margin));
  return floor ? std::optional(floor->object) : std::nullopt;
}

bool has_floor_within_a_step(const NpcStep& step) {
  const Micrometres reach = step_height_of(step);
  return is_cut(step, raised(step.to.feet, reach), raised(step.to.feet, -reach));
}

std::optional<std::string> crossed_wall(const NpcStep& step) {
  const Point from = step.from.feet;
  const Point to = step.to.feet;
  if (!is_walled_off(step, from, to) || has_short_way_round(step)) return std::nullopt;
  for (const Micrometres height : {step_height_of(step), eye_height_of(step)}) {
    if (const auto hit = first_cut(step, raised(from, height), raised(to, height))) {
      if (is_in_door(step, raised(from, height), hit->object)) continue;
      return fmt::format("it passes through {} at {}", object_text(step, *hit),
                         point_text(hit->at, step.scenario->space));
    }
  }
  return std::nullopt;
}

std::optional<std::string> left_floor(const NpcStep& step) {
  const Point feet = step.to.feet;
  if (is_cut(step, raised(feet, floor_margin), raised(feet, -floor_margin))) return std::nullopt;
  const Micrometres reach = step_height_of(step);
  const auto has_floor_near = [&](Point offset) {
    return is_cut(step, raised(feet + offset, reach), raised(feet + offset, -reach));
  };
  // It may stride over a gap.
  constexpr std::int64_t side = 350'000;
  constexpr std::int64_t slant = 250'000;
  const auto bridges = [&](Point half) {
    return has_floor_near(half) || has_floor_near(Point{} - half);
  };
  const std::array<Point, 4> halves{
      {{side, 0, 0}, {0, 0, side}, {slant, 0, slant}, {slant, 0, -slant}}};
  if (!has_floor_near({}) && std::ranges::any_of(halves, bridges)) return std::nullopt;

  const Space space = step.scenario->space;
  const auto floor = first_cut(step, raised(feet, reach), raised(feet, -metres(1000)));
  const std::string where =
      fmt::format("it {} at {}", step.moves() ? "walks" : "stands", point_text(feet, space));
  if (!floor) return where + ", with no floor beneath";
  return fmt::format("{}, {} {} {}", where, length_text({std::abs(feet.y - floor->at.y)}, space),
                     feet.y > floor->at.y ? "above" : "below", object_text(step, *floor));
}

std::optional<std::string> crowds_target(const NpcStep& step) {
  const std::optional<Pair> pair =
      is_a_fight(leading_task(step)) ? target_at_hand(step) : std::nullopt;
  if (!pair) return std::nullopt;
  const Behavior& behavior = *step.behavior;
  const CombatRole role = step.agent().role;
  const FootworkPreset preset =
      behavior.roles && role != CombatRole::none ? (*behavior.roles)[role].preset : behavior.preset;
  const Micrometres least = behavior.footwork[preset].min_distance;
  const Point target = step.simulation->state().poses[pair->target].feet;
  const std::int64_t gap = run_between(step.to.feet, target);
  // One who is pinned against an edge may creep along it.
  constexpr std::int64_t creep_in_a_second = 100'000;
  const std::int64_t gain = run_between(step.from.feet, target) - gap;
  if (gap * 2 >= least.count || gain * step.scenario->tick_rate().per_second < creep_in_a_second ||
      std::abs(target.y - step.to.feet.y) >= million ||
      is_pushed_towards(step, pair->target, behavior.footwork[preset].avoid)) {
    return std::nullopt;
  }
  const Space space = step.scenario->space;
  return fmt::format("it keeps closing in on '{}' at {}, though its 'min_distance' is {}",
                     step.scenario->name_of(pair->target), length_text({gap}, space),
                     length_text(least, space));
}

std::optional<std::string> looks_past_target(const NpcStep& step) {
  const std::optional<TaskKind> task = leading_task(step);
  if (step.from.pitch != step.to.pitch || step.behavior->movement.turn_rate.count == 0 ||
      !(is_a_fight(task) || task == TaskKind::watch)) {
    return std::nullopt;
  }
  const std::optional<Pair> pair = target_at_hand(step);
  if (!pair) return std::nullopt;
  const ActorState& target = step.simulation->state().actors[pair->target];
  Shape shape(target.spec.body);
  shape.take_stance(target.spec.body, target.stance);
  const Point feet = pair->last_known_position();
  const auto elevation = [&](const BodyPoint& point) {
    const std::int64_t rise = feet.y + point.up.count - step.to.feet.y - eye_height_of(step).count;
    return angle_between({}, {run_between(step.to.feet, feet), rise, 0}).count * sign(rise);
  };
  const auto [low, high] = std::ranges::minmax(shape.points, {}, &BodyPoint::up);
  const std::int64_t miss =
      std::max(elevation(low) - step.to.pitch.count, step.to.pitch.count - elevation(high));
  constexpr std::int64_t allowed = 5'000;
  if (miss <= allowed) return std::nullopt;
  return fmt::format("it keeps a pitch of {} degrees, which misses '{}' by {}",
                     thousandths_text(step.to.pitch.count), step.scenario->name_of(pair->target),
                     thousandths_text(miss));
}

bool marks_time(const NpcStep& step) {
  return step.agent().travelling_to && step.from.feet == step.to.feet &&
         step.behavior->movement.speed.count > 0 && leading_task(step);
}

}  // namespace sightline::inline trace
