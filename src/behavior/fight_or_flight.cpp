// The tasks that move an NPC by the danger that it knows of.
#include <algorithm>

#include "behavior/errand.hpp"

namespace sightline {
namespace {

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

}  // namespace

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
  const FightOrder order{
      *target->last_known, glimpse != nullptr ? std::optional(glimpse->pose.facing) : std::nullopt,
      errand.speed(), is_threatened(behavior.threat, turn.context.threat), friends};
  step_in_fight(footwork, behavior.movement, agent.footwork, agent.move, agent.pose, order,
                errand.terrain(), turn.random, turn.moment());
}

}  // namespace sightline
