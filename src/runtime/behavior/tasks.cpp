// Runs tasks, and holds those that are not about danger.
#include <utility>

#include "runtime/behavior/task_context.hpp"

namespace sightline::inline behavior {
namespace {

// A stop that it could not reach has only the task's pause.
bool waits_at_stop(const TaskContext& task_context) {
  Agent& agent = task_context.agent();
  const std::size_t stops = agent.patrol.size();
  const PatrolStop stop = task_context.state.blocked
                              ? PatrolStop{}
                              : agent.patrol[(agent.patrol_stop % stops + stops - 1) % stops];
  const Ticks wait = task_context.turn.ticks(stop.wait.value_or(task_context.task.pause));
  if (task_context.turn.now() - *task_context.state.paused > wait) return false;
  if (stop.facing && task_context.take_movement())
    turn_to(task_context.movement(), agent.pose, *stop.facing, task_context.rate());
  return true;
}

void face_target(const TaskContext& task_context) {
  Turn& turn = task_context.turn;
  if (!turn.movement_taken) turn.looks_at_target = true;
  face(*turn.target()->last_known, task_context);
}

TaskStatus patrol(const TaskContext& task_context) {
  Agent& agent = task_context.agent();
  if (agent.patrol.empty()) {
    if (!task_context.state.paused) {
      const WalkStatus status = go_to(agent.post.feet, task_context);
      if (status == WalkStatus::blocked) return TaskStatus::failed;
      if (status == WalkStatus::arrived) task_context.state.paused = task_context.turn.now();
    } else if (task_context.take_movement()) {
      turn_to(task_context.movement(), agent.pose, agent.post.facing, task_context.rate());
    }
    return TaskStatus::running;
  }
  if (task_context.state.paused && waits_at_stop(task_context)) return TaskStatus::running;
  task_context.state.paused.reset();
  const std::size_t stop = agent.patrol_stop % agent.patrol.size();
  const WalkStatus status = go_to(agent.patrol[stop].at, task_context);
  if (status == WalkStatus::walking) return TaskStatus::running;
  agent.patrol_stop = static_cast<std::uint32_t>((stop + 1) % agent.patrol.size());
  task_context.state.paused = task_context.turn.now();
  task_context.state.blocked = status == WalkStatus::blocked;
  return TaskStatus::running;
}

// Walks to the goal, then turns once round in the time of the pause. A new last known position
// becomes the goal. One that cannot be reached is faced for that time, and then the visit fails.
TaskStatus visit_goal(const TaskContext& task_context) {
  TaskState& state = task_context.state;
  const Point last_known = *task_context.turn.target()->last_known;
  if (!state.goal || last_known != state.anchor) {
    state.goal = state.anchor = last_known;
    state.paused.reset();
  }
  Pose& pose = task_context.agent().pose;
  if (!state.paused) {
    const WalkStatus status = go_to(*state.goal, task_context);
    if (status == WalkStatus::walking) return TaskStatus::running;
    state.paused = task_context.turn.now();
    state.heading = pose.facing;
    state.blocked = status == WalkStatus::blocked;
  }
  if (state.blocked) {
    *state.goal == last_known ? face_target(task_context) : face(*state.goal, task_context);
    return task_context.pause_is_over() ? TaskStatus::failed : TaskStatus::running;
  }
  if (task_context.take_movement()) {
    const Billionths done = portion((task_context.turn.now() - *state.paused).count,
                                    task_context.turn.ticks(task_context.task.pause).count);
    const Millidegrees turned{whole_circle.count * done.count / billion};
    turn_to(task_context.movement(), pose, wrapped(state.heading + turned), task_context.rate());
  }
  return task_context.pause_is_over() ? TaskStatus::succeeded : TaskStatus::running;
}

std::optional<Point> run_query(const TaskContext& task_context) {
  Turn& turn = task_context.turn;
  const TargetObservation* observed = turn.context.knows.observed;
  const QueryOrder order{turn.context.pose.feet, *turn.target()->last_known,
                         observed != nullptr ? std::optional(observed->pose.facing) : std::nullopt,
                         turn.eye};
  return find_position(turn.library.queries[task_context.task.query->index], order,
                       task_context.terrain(), turn.random);
}

TaskStatus search(const TaskContext& task_context) {
  if (visit_goal(task_context) == TaskStatus::running) return TaskStatus::running;
  const std::optional<Point> next = run_query(task_context);
  if (!next) return TaskStatus::failed;
  task_context.state.goal = next;
  task_context.state.paused.reset();
  return TaskStatus::running;
}

TaskStatus move_to(const TaskContext& task_context) {
  if (!task_context.state.goal && task_context.turn.target() != nullptr)
    task_context.state.goal = run_query(task_context);
  return task_context.state.goal ? status_of(go_to(*task_context.state.goal, task_context))
                                 : TaskStatus::failed;
}

TaskStatus watch(const TaskContext& task_context) {
  const Turn& turn = task_context.turn;
  const std::uint64_t version = turn.context.knows.stimulus_version;
  if (std::exchange(task_context.state.stimulus_version, version) != version ||
      !task_context.state.paused) {
    task_context.state.paused = turn.now();
  }
  if (turn.target() != nullptr) face_target(task_context);
  task_context.take_movement();
  return task_context.pause_is_over() ? TaskStatus::succeeded : TaskStatus::running;
}

TaskStatus call_game(const TaskContext& task_context, bool cancelled) {
  const Turn& turn = task_context.turn;
  TaskCall call{turn.now() - task_context.state.started, cancelled, task_context.state.memory};
  const TaskStatus status =
      turn.extensions.tasks[task_context.task.custom->index](turn.context, call);
  if (cancelled) return status;
  if (call.look_at && !in_bounds(*call.look_at)) return TaskStatus::failed;
  if (call.go_to) {
    if (!in_bounds(*call.go_to) ||
        go_to(*call.go_to, task_context, call.look_at) == WalkStatus::blocked) {
      call.cancelled = true;
      if (status == TaskStatus::running)
        turn.extensions.tasks[task_context.task.custom->index](turn.context, call);
      return TaskStatus::failed;
    }
  } else if (call.look_at) {
    face(*call.look_at, task_context);
  }
  return status;
}

TaskStatus step(const TaskContext& task_context) {
  const bool has_target = task_context.turn.target() != nullptr;
  switch (task_context.task.kind) {
    case TaskKind::wait:
      break;
    case TaskKind::patrol:
      return patrol(task_context);
    case TaskKind::investigate:
      return has_target ? visit_goal(task_context) : TaskStatus::failed;
    case TaskKind::search:
      return has_target ? search(task_context) : TaskStatus::failed;
    case TaskKind::watch:
      return watch(task_context);
    case TaskKind::flee:
      return flee(task_context);
    case TaskKind::move_to:
      return move_to(task_context);
    case TaskKind::engage:
      engage(task_context);
      break;
    case TaskKind::act:
      act(task_context.turn);
      break;
    case TaskKind::fight:
      act(task_context.turn);
      engage(task_context);
      break;
    case TaskKind::custom:
      return call_game(task_context, false);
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

}  // namespace sightline::inline behavior
