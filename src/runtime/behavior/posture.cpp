// What a body does after its tasks: it keeps to the floor, makes room, and looks up or down.
#include <algorithm>
#include <utility>

#include "runtime/behavior/body/footing.hpp"
#include "runtime/behavior/body/spacing.hpp"
#include "runtime/behavior/turn.hpp"

namespace sightline::inline behavior {
namespace {

void make_room(Turn& turn) {
  Agent& agent = turn.agent;
  Terrain& terrain = turn.shared_state.terrain;
  const std::optional<Point> way = way_aside(agent.pose, terrain);
  if (!way) return;
  const Micrometres step = stride(turn.behavior.movement.speed, turn.context.rate);
  const Point away = part_way({}, *way, step.count, xz_distance({}, *way).count);
  // Where a wall is in the way, sideways.
  for (const Point offset : {away, {-away.z, 0, away.x}, {away.z, 0, -away.x}}) {
    if (steer(agent.move, agent.pose, offset, terrain)) return;
  }
}

Millidegrees wanted_pitch(const Turn& turn) {
  const Agent& agent = turn.agent;
  const TargetBelief* target = turn.target();
  if (!turn.looks_at_target || target == nullptr) return agent.post.pitch;
  const Micrometres run = xz_distance(agent.pose.feet, *target->last_known);
  // Standing on a place where nobody is, it would stare at its feet.
  if (!target->seen && !target->touched && run < metres(1)) return agent.post.pitch;
  const std::int64_t rise = target->last_known->y - agent.pose.feet.y +
                            (agent.target_height.value_or(turn.eye) - turn.eye).count;
  if (rise == 0) return {};
  const Millidegrees angle = angle_between({}, {run.count, rise, 0});
  return rise < 0 ? -angle : angle;
}

}  // namespace

void settle_body(Turn& turn) {
  Agent& agent = turn.agent;
  Terrain& terrain = turn.shared_state.terrain;
  if (std::optional<Setback> setback = std::exchange(terrain.setback, std::nullopt)) {
    setback->actor = turn.context.actor;
    turn.shared_state.decisions.setbacks.push_back(*setback);
  }
  if (agent.scripted) return;
  const bool is_rooted = agent.running && turn.running_action()->roots;
  if (agent.pose.feet == turn.context.pose.feet && !terrain.is_crossing) {
    // The floor may be a lift's. One who has never left its post may be fixed to a wall.
    if (agent.pose.feet != agent.post.feet)
      agent.pose.feet = floor_under(agent.pose.feet, terrain).value_or(agent.pose.feet);
    if (!is_rooted && !terrain.has_waited) make_room(turn);
  }
  if (!is_rooted || turn.looks_at_target)
    tilt_to(turn.behavior.movement, agent.pose, wanted_pitch(turn), turn.context.rate);
}

}  // namespace sightline::inline behavior
