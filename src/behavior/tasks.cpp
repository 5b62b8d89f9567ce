// The built-in tasks. Of those that run side by side, the first to ask for the legs has them.
#include <algorithm>
#include <utility>

#include "behavior/turn.hpp"

namespace sightline {
namespace {

// A task on one tick.
struct Errand {
  const Task& task;
  TaskState& state;
  Turn& turn;

  Agent& agent() const { return turn.agent; }
  const MovementSettings& movement() const { return turn.behavior.movement; }
  MicrometresPerSecond speed() const { return task.speed.value_or(movement().speed); }
  Terrain& terrain() const { return turn.commons.terrain; }
  TickRate rate() const { return turn.context.rate; }
  bool take_legs() const { return !std::exchange(turn.legs_taken, true); }
  bool pause_is_over() const { return turn.now() - *state.paused >= turn.ticks(task.pause); }
};

// Reports a journey's two ends, and nothing of one that has no length.
WalkStatus note_travel(WalkStatus status, Point goal, Turn& turn) {
  Agent& agent = turn.agent;
  const Point from = turn.context.pose.feet;
  turn.travelled = true;
  // A task that keeps asking for what cannot be reached is told so once.
  const bool blocked = status == WalkStatus::blocked;
  if (std::exchange(agent.blocked, blocked) && blocked) return status;
  if (!agent.travelling_to) {
    if (status == WalkStatus::arrived && agent.pose.feet == from) return status;
    if (!blocked) turn.report(TravelChanged{Travel::started, from, goal});
  }
  agent.travelling_to = goal;
  if (status == WalkStatus::walking) return status;
  turn.report(TravelChanged{blocked ? Travel::blocked : Travel::arrived, agent.pose.feet, goal});
  agent.travelling_to.reset();
  return status;
}

WalkStatus go_to(Point goal, const Errand& errand, std::optional<Point> look_at = {}) {
  if (!errand.take_legs()) return WalkStatus::walking;
  Agent& agent = errand.agent();
  const WalkStatus status =
      walk(errand.movement(), agent.move, agent.pose, {goal, errand.speed(), {}, look_at},
           errand.terrain(), errand.rate());
  return note_travel(status, goal, errand.turn);
}

void face(Point point, const Errand& errand) {
  if (errand.take_legs())
    turn_towards(errand.movement(), errand.agent().pose, point, errand.rate());
}

TaskStatus status_of(WalkStatus status) {
  if (status == WalkStatus::walking) return TaskStatus::running;
  return status == WalkStatus::arrived ? TaskStatus::succeeded : TaskStatus::failed;
}

TaskStatus patrol(const Errand& errand) {
  Agent& agent = errand.agent();
  if (agent.patrol.empty()) {
    if (!errand.state.paused) {
      const WalkStatus status = go_to(agent.post.feet, errand);
      if (status == WalkStatus::blocked) return TaskStatus::failed;
      if (status == WalkStatus::arrived) errand.state.paused = errand.turn.now();
    } else if (errand.take_legs()) {
      turn_to(errand.movement(), agent.pose, agent.post.facing, errand.rate());
    }
    return TaskStatus::running;
  }
  if (errand.state.paused &&
      errand.turn.now() - *errand.state.paused <= errand.turn.ticks(errand.task.pause)) {
    return TaskStatus::running;
  }
  errand.state.paused.reset();
  const std::size_t stop = agent.patrol_stop % agent.patrol.size();
  const WalkStatus status = go_to(agent.patrol[stop], errand);
  if (status == WalkStatus::walking) return TaskStatus::running;
  agent.patrol_stop = static_cast<std::uint32_t>((stop + 1) % agent.patrol.size());
  errand.state.paused = errand.turn.now();
  return TaskStatus::running;
}

// Walks to the goal, then turns once round in the time of the pause. A new last known position
// becomes the goal. One that cannot be reached is faced for that time, and then the visit fails.
TaskStatus visit_goal(const Errand& errand) {
  TaskState& state = errand.state;
  const Point last_known = *errand.turn.target()->last_known;
  if (!state.goal || last_known != state.anchor) {
    state.goal = state.anchor = last_known;
    state.paused.reset();
  }
  Pose& pose = errand.agent().pose;
  if (!state.paused) {
    const WalkStatus status = go_to(*state.goal, errand);
    if (status == WalkStatus::walking) return TaskStatus::running;
    state.paused = errand.turn.now();
    state.heading = pose.facing;
    state.blocked = status == WalkStatus::blocked;
  }
  if (state.blocked) {
    face(*state.goal, errand);
    return errand.pause_is_over() ? TaskStatus::failed : TaskStatus::running;
  }
  if (errand.take_legs()) {
    const Billionths done = portion((errand.turn.now() - *state.paused).count,
                                    errand.turn.ticks(errand.task.pause).count);
    const Millidegrees turned{whole_circle.count * done.count / billion};
    turn_to(errand.movement(), pose, wrapped(state.heading + turned), errand.rate());
  }
  return errand.pause_is_over() ? TaskStatus::succeeded : TaskStatus::running;
}

std::optional<Point> ask(const Errand& errand) {
  Turn& turn = errand.turn;
  const Glimpse* glimpse = turn.context.knows.glimpse;
  const QueryOrder order{turn.context.pose.feet, *turn.target()->last_known,
                         glimpse != nullptr ? std::optional(glimpse->pose.facing) : std::nullopt,
                         turn.eye};
  return find_position(turn.library.queries[errand.task.query->index], order, errand.terrain(),
                       turn.random);
}

TaskStatus search(const Errand& errand) {
  if (visit_goal(errand) == TaskStatus::running) return TaskStatus::running;
  const std::optional<Point> next = ask(errand);
  if (!next) return TaskStatus::failed;
  errand.state.goal = next;
  errand.state.paused.reset();
  return TaskStatus::running;
}

TaskStatus move_to(const Errand& errand) {
  if (!errand.state.goal && errand.turn.target() != nullptr) errand.state.goal = ask(errand);
  return errand.state.goal ? status_of(go_to(*errand.state.goal, errand)) : TaskStatus::failed;
}

TaskStatus watch(const Errand& errand) {
  const Turn& turn = errand.turn;
  const std::uint64_t version = turn.context.knows.stimulus_version;
  if (std::exchange(errand.state.news, version) != version || !errand.state.paused) {
    errand.state.paused = turn.now();
  }
  if (turn.target() != nullptr) face(*turn.target()->last_known, errand);
  errand.take_legs();
  return errand.pause_is_over() ? TaskStatus::succeeded : TaskStatus::running;
}

// Nothing if it knows of no danger and its group is calm.
std::optional<Millidegrees> way_to_flee(const Errand& errand) {
  Turn& turn = errand.turn;
  const Point feet = turn.context.pose.feet;
  const TargetBelief* danger = turn.target();
  const std::optional<GroupId> group = turn.agent.group;
  if (!group) {
    if (errand.state.goal) return errand.state.heading;
    if (danger == nullptr) return std::nullopt;
    return bearing_to(*danger->last_known, feet);
  }
  Herd& herd = turn.world.groups[*group];
  if (turn.now() >= herd.flee.calm_from) {
    if (danger == nullptr) return std::nullopt;
    herd.alarmed_on = turn.now();
  }
  turn.agent.last_fled = turn.now();
  const Nanoseconds calm = std::max(errand.task.pause, errand.rate().time(Ticks{2}));
  return flee_direction(herd.flee, turn.commons.groups.centroid(*group).value_or(feet),
                        danger != nullptr ? *danger->last_known : feet, calm, turn.moment());
}

TaskStatus flee(const Errand& errand) {
  const std::optional<Millidegrees> way = way_to_flee(errand);
  if (!way) return TaskStatus::failed;
  TaskState& state = errand.state;
  Agent& agent = errand.agent();
  if (!state.goal) {
    state.heading = *way;
    state.anchor = agent.pose.feet;
    state.goal = state.anchor + offset_along(*way, errand.task.distance);
  }
  if (!errand.take_legs()) return TaskStatus::running;
  turn_to(errand.movement(), agent.pose, *way, errand.rate());
  const Point step = offset_along(*way, stride(errand.speed(), errand.rate()));
  WalkStatus status = WalkStatus::blocked;
  if (steer(agent.move, agent.pose, step, errand.terrain())) {
    const Micrometres covered = to_micrometres(distance(state.anchor, agent.pose.feet));
    status = covered >= errand.task.distance ? WalkStatus::arrived : WalkStatus::walking;
  }
  return status_of(note_travel(status, *state.goal, errand.turn));
}

void engage(const Errand& errand) {
  Turn& turn = errand.turn;
  const TargetBelief* target = turn.target();
  if (target == nullptr) return;
  Agent& agent = turn.agent;
  const Behavior& behavior = turn.behavior;
  const bool has_role = behavior.roles && agent.role != CombatRole::none;
  const FootworkSettings& footwork =
      behavior.footwork[has_role ? (*behavior.roles)[agent.role].preset : behavior.preset];
  if (!target->seen && footwork.approaches) {
    go_to(*target->last_known, errand);
    return;
  }
  if (!errand.take_legs()) return;
  std::vector<Point>& friends = turn.commons.friends;
  friends.clear();
  if (turn.team) {
    turn.commons.teammates.visit_near(*turn.team, agent.pose.feet, footwork.avoid,
                                      [&](const GroupIndex::Member& mate) {
                                        if (mate.actor != turn.context.actor)
                                          friends.push_back(mate.feet);
                                      });
  }
  const Glimpse* glimpse = turn.context.knows.glimpse;
  const FightOrder order{*target->last_known,
                         glimpse != nullptr ? std::optional(glimpse->pose.facing) : std::nullopt,
                         errand.speed(), turn.context.threat >= behavior.threat.threshold, friends};
  step_in_fight(footwork, behavior.movement, agent.footwork, agent.move, agent.pose, order,
                errand.terrain(), turn.random, turn.moment());
}

TaskStatus call_game(const Errand& errand, bool cancelled) {
  const Turn& turn = errand.turn;
  TaskCall call{turn.now() - errand.state.started, cancelled, errand.state.memory};
  const TaskStatus status = turn.extensions.tasks[errand.task.custom->index](turn.context, call);
  if (cancelled) return status;
  if (call.look_at && !in_bounds(*call.look_at)) return TaskStatus::failed;
  if (call.go_to) {
    if (!in_bounds(*call.go_to) ||
        go_to(*call.go_to, errand, call.look_at) == WalkStatus::blocked) {
      call.cancelled = true;
      if (status == TaskStatus::running)
        turn.extensions.tasks[errand.task.custom->index](turn.context, call);
      return TaskStatus::failed;
    }
  } else if (call.look_at) {
    face(*call.look_at, errand);
  }
  return status;
}

TaskStatus step(const Errand& errand) {
  const bool has_target = errand.turn.target() != nullptr;
  switch (errand.task.kind) {
    case TaskKind::wait:
      break;
    case TaskKind::patrol:
      return patrol(errand);
    case TaskKind::investigate:
      return has_target ? visit_goal(errand) : TaskStatus::failed;
    case TaskKind::search:
      return has_target ? search(errand) : TaskStatus::failed;
    case TaskKind::watch:
      return watch(errand);
    case TaskKind::flee:
      return flee(errand);
    case TaskKind::move_to:
      return move_to(errand);
    case TaskKind::engage:
      engage(errand);
      break;
    case TaskKind::act:
      act(errand.turn);
      break;
    case TaskKind::fight:
      act(errand.turn);
      engage(errand);
      break;
    case TaskKind::custom:
      return call_game(errand, false);
  }
  return TaskStatus::running;
}

}  // namespace

void run_task(const Task& task, TaskState& state, Turn& turn) {
  if (state.status != TaskStatus::running) return;
  if (turn.now() - state.started >= turn.ticks(task.limit)) {
    cancel_task(task, state, turn);
    state.status = TaskStatus::succeeded;
  } else {
    state.status = step({task, state, turn});
  }
}

void cancel_task(const Task& task, TaskState& state, Turn& turn) {
  if (task.kind == TaskKind::custom && state.status == TaskStatus::running) {
    call_game({task, state, turn}, true);
  }
}

void stop_travel(Turn& turn) {
  turn.agent.blocked = false;
  if (const auto goal = std::exchange(turn.agent.travelling_to, std::nullopt)) {
    turn.report(TravelChanged{Travel::stopped, turn.agent.pose.feet, *goal});
  }
}

}  // namespace sightline
