// Runs tasks, and holds those of an NPC at peace.
#include <utility>

#include "behavior/errand.hpp"

namespace sightline {
namespace {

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

}  // namespace sightline
