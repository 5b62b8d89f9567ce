#include "runtime/behavior/task_context.hpp"

namespace sightline::inline behavior {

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

WalkStatus go_to(Point goal, const TaskContext& task_context, std::optional<Point> look_at) {
  if (!task_context.take_movement()) return WalkStatus::walking;
  Agent& agent = task_context.agent();
  const WalkStatus status =
      walk(task_context.movement(), agent.move, agent.pose,
           {goal, task_context.speed(), {}, look_at}, task_context.terrain(), task_context.rate());
  return note_travel(status, goal, task_context.turn);
}

void face(Point point, const TaskContext& task_context) {
  if (task_context.take_movement())
    turn_towards(task_context.movement(), task_context.agent().pose, point, task_context.rate());
}

TaskStatus status_of(WalkStatus status) {
  if (status == WalkStatus::walking) return TaskStatus::running;
  return status == WalkStatus::arrived ? TaskStatus::succeeded : TaskStatus::failed;
}

void stop_travel(Turn& turn) {
  turn.agent.blocked = false;
  if (const auto goal = std::exchange(turn.agent.travelling_to, std::nullopt)) {
    turn.report(TravelChanged{Travel::stopped, turn.agent.pose.feet, *goal});
  }
}

}  // namespace sightline::inline behavior
