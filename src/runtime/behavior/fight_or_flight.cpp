// The tasks that move an NPC by the danger that it knows of.
#include <algorithm>

#include "runtime/behavior/task_context.hpp"

namespace sightline::inline behavior {
namespace {

// Nothing if it knows of no danger and its group is calm.
std::optional<Millidegrees> flee_heading(const TaskContext& task_context) {
  Turn& turn = task_context.turn;
  const Point feet = turn.context.pose.feet;
  const TargetBelief* danger = turn.target();
  const std::optional<GroupId> group = turn.agent.group;
  if (!group) {
    if (task_context.state.goal) return task_context.state.heading;
    if (danger == nullptr) return std::nullopt;
    return bearing_to(*danger->last_known, feet);
  }
  FleeGroup& flee_group = turn.world.groups[*group];
  if (turn.now() >= flee_group.flee.calm_from) {
    if (danger == nullptr) return std::nullopt;
    flee_group.alarmed_on = turn.now();
  }
  turn.agent.last_fled = turn.now();
  const Nanoseconds calm = std::max(task_context.task.pause, task_context.rate().time(Ticks{2}));
  return flee_direction(flee_group.flee, turn.shared_state.groups.centroid(*group).value_or(feet),
                        danger != nullptr ? *danger->last_known : feet, calm, turn.moment());
}

}  // namespace

TaskStatus flee(const TaskContext& task_context) {
  const std::optional<Millidegrees> way = flee_heading(task_context);
  if (!way) return TaskStatus::failed;
  TaskState& state = task_context.state;
  Agent& agent = task_context.agent();
  if (!state.goal) {
    state.heading = *way;
    state.anchor = agent.pose.feet;
    state.goal = state.anchor + offset_along(*way, task_context.task.distance);
  }
  if (!task_context.take_movement()) return TaskStatus::running;
  turn_to(task_context.movement(), agent.pose, *way, task_context.rate());
  const Point step = offset_along(*way, stride(task_context.speed(), task_context.rate()));
  WalkStatus status = WalkStatus::blocked;
  if (steer(agent.move, agent.pose, step, task_context.terrain())) {
    const Micrometres covered = to_micrometres(distance(state.anchor, agent.pose.feet));
    status = covered >= task_context.task.distance ? WalkStatus::arrived : WalkStatus::walking;
  }
  return status_of(note_travel(status, *state.goal, task_context.turn));
}

void engage(const TaskContext& task_context) {
  Turn& turn = task_context.turn;
  const TargetBelief* target = turn.target();
  if (target == nullptr) return;
  Agent& agent = turn.agent;
  const Behavior& behavior = turn.behavior;
  const bool has_role = behavior.roles && agent.role != CombatRole::none;
  const FootworkSettings& footwork =
      behavior.footwork[has_role ? (*behavior.roles)[agent.role].preset : behavior.preset];
  if (!turn.movement_taken) turn.looks_at_target = true;
  if (!target->seen && !target->touched && footwork.approaches) {
    go_to(*target->last_known, task_context);
    return;
  }
  if (!task_context.take_movement()) return;
  std::vector<Point>& friends = turn.shared_state.friends;
  friends.clear();
  if (turn.team) {
    turn.shared_state.teammates.visit_near(*turn.team, agent.pose.feet, footwork.avoid,
                                           [&](const GroupIndex::Member& mate) {
                                             if (mate.actor != turn.context.actor)
                                               friends.push_back(mate.feet);
                                           });
  }
  const TargetObservation* observed = turn.context.knows.observed;
  const FightOrder order{*target->last_known,
                         observed != nullptr ? std::optional(observed->pose.facing) : std::nullopt,
                         task_context.speed(), is_threatened(behavior.threat, turn.context.threat),
                         friends};
  step_in_fight(footwork, behavior.movement, agent.footwork, agent.move, agent.pose, order,
                task_context.terrain(), turn.random, turn.moment());
}

}  // namespace sightline::inline behavior
