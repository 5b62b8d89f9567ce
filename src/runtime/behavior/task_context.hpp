// What tasks have in common. Of those that run side by side, the first to ask for the movement has
// it.
#pragma once

#include <optional>
#include <utility>

#include "runtime/behavior/turn.hpp"

namespace sightline::inline behavior {

// A task on one tick.
struct TaskContext {
  const Task& task;
  TaskState& state;
  Turn& turn;

  Agent& agent() const { return turn.agent; }
  const MovementSettings& movement() const { return turn.behavior.movement; }
  MicrometresPerSecond speed() const { return task.speed.value_or(movement().speed); }
  Terrain& terrain() const { return turn.shared_state.terrain; }
  TickRate rate() const { return turn.context.rate; }
  bool take_movement() const { return !std::exchange(turn.movement_taken, true); }
  bool pause_is_over() const { return turn.now() - *state.paused >= turn.ticks(task.pause); }
};

// Reports a journey's two ends, and nothing of one that has no length.
WalkStatus note_travel(WalkStatus status, Point goal, Turn& turn);
// Each does nothing if another task has the movement.
WalkStatus go_to(Point goal, const TaskContext& task_context, std::optional<Point> look_at = {});
void face(Point point, const TaskContext& task_context);
TaskStatus status_of(WalkStatus status);

// fight_or_flight.cpp
TaskStatus flee(const TaskContext& task_context);
void engage(const TaskContext& task_context);

}  // namespace sightline::inline behavior
