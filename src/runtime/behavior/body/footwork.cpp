#include "runtime/behavior/body/footwork.hpp"

#include <algorithm>

namespace sightline::inline behavior {
namespace {

Point at_most(Point offset, Micrometres length) {
  return part_way({}, offset, length.count, xz_distance({}, offset).count);
}

// The angle that an arc of that length spans, up to a quarter turn.
Millidegrees arc_angle(Micrometres length, Micrometres radius) {
  constexpr std::int64_t millidegrees_per_radian = 57'296;
  const std::int64_t angle =
      length.count * millidegrees_per_radian / std::max<std::int64_t>(radius.count, 1);
  return {std::min(angle, whole_circle.count / 4)};
}

bool way_is_open(MoveState& move, Point feet, Point target, Terrain& terrain) {
  if (terrain.navmesh == nullptr) return true;
  if (terrain.is_crossing) return false;
  const auto from = locate_feet(move, feet, terrain);
  const auto to = terrain.navmesh->locate(target);
  const auto is_between = [&](const Obstacle* wall) { return stops_step(*wall, from->at, to->at); };
  return from && to && terrain.navmesh->line_is_clear(*from, *to, terrain.scratch) &&
         std::none_of(terrain.walls.begin(), terrain.walls.end(), is_between);
}

// Each of two friends makes half of the room that they lack.
Point away_from_friends(const FootworkSettings& settings, Point feet,
                        std::span<const Point> friends, Random& random) {
  Point push;
  for (const Point other : friends) {
    const Micrometres gap = xz_distance(other, feet);
    if (gap >= settings.avoid || std::abs(other.y - feet.y) > metres(2).count) continue;
    const Millidegrees way = gap.count > 0
                                 ? bearing_to(other, feet)
                                 : Millidegrees{random.between(0, whole_circle.count - 1)};
    push = push + offset_along(way, {(settings.avoid - gap).count / 2});
  }
  return push;
}

bool strafes_now(const StrafeSettings& strafe, FootworkState& state, Random& random, Moment now) {
  if (strafe.duration.count > 0 && now.tick >= state.next_strafe) {
    state.strafe_ends = now.after(strafe.duration);
    state.next_strafe = state.strafe_ends + now.rate.ticks_up(strafe.cooldown);
    state.to_its_right = random.one_in(2);
  }
  return strafe.duration.count > 0 && now.tick < state.strafe_ends;
}

// How far round the target it has still to go; positive where its bearing must grow.
Millidegrees turn_to_flank(const FootworkSettings& settings, const FightOrder& order,
                           Millidegrees bearing) {
  if (!order.target_facing) return {};
  const Millidegrees flank{divide_nearest(settings.flank.count, million)};
  const Millidegrees off = turn_between(*order.target_facing, bearing);
  return off.count >= 0 ? std::max(flank - off, {}) : std::min(-flank - off, {});
}

}  // namespace

FootworkPresets::FootworkPresets() {
  waiter.min_distance = metres(5);
  waiter.max_distance = metres(7);
  waiter.strafe.radius = metres(6);
  flanker.flank = degrees(90);
  flanker.strafe.duration = {};
  coward.min_distance = metres(8);
  coward.max_distance = metres(12);
  coward.approaches = false;
  coward.strafe.duration = {};
}

const FootworkSettings& FootworkPresets::operator[](FootworkPreset preset) const {
  return *std::array{&attacker, &waiter, &flanker, &coward}[static_cast<std::size_t>(preset)];
}

WalkStatus step_in_fight(const FootworkSettings& settings, const MovementSettings& movement,
                         FootworkState& state, MoveState& move, Pose& pose, const FightOrder& order,
                         Terrain& terrain, Random& random, Moment now) {
  if (order.threatened && !state.was_threatened) state.to_its_right = !state.to_its_right;
  state.was_threatened = order.threatened;

  const Micrometres gap = xz_distance(pose.feet, order.target);
  const Micrometres measured = to_micrometres(nearest_millimetre(gap));
  const Micrometres furthest = std::max(settings.min_distance, settings.max_distance);
  const bool close = measured <= std::max(settings.direct_within, furthest);
  if (settings.approaches && !(close && way_is_open(move, pose.feet, order.target, terrain))) {
    const WalkOrder approach{order.target, order.speed, close ? Micrometres{} : furthest,
                             close ? std::optional(order.target) : std::nullopt};
    const WalkStatus status = walk(movement, move, pose, approach, terrain, now.rate);
    return status == WalkStatus::blocked ? status : WalkStatus::walking;
  }

  // Standing on the target, it backs away from where it looks.
  const Millidegrees bearing =
      gap.count > 0 ? bearing_to(order.target, pose.feet) : pose.facing + Millidegrees{180'000};
  const Micrometres step = stride(order.speed, now.rate);
  const auto towards = [&](Millidegrees way, Micrometres radius, Micrometres most) {
    const Point offset = order.target + offset_along(way, radius) - pose.feet;
    return at_most({offset.x, 0, offset.z}, most);
  };
  const auto kept = [&](Micrometres radius) {
    return std::clamp(radius, settings.min_distance,
                      settings.approaches ? furthest : Micrometres{any_length.max});
  };

  Point offset;
  bool in_place = false;
  if (kept(measured) != measured) {
    offset = towards(bearing, kept(measured), step);
  } else if (const Millidegrees rest = turn_to_flank(settings, order, bearing); rest.count != 0) {
    const Millidegrees most = arc_angle(step, measured);
    offset = towards(bearing + std::clamp(rest, -most, most), measured, step);
  } else {
    in_place = true;
    if (strafes_now(settings.strafe, state, random, now)) {
      const Micrometres sidestep{step.count * settings.strafe.pace.count / billion};
      const Micrometres radius = kept(settings.strafe.radius);
      const Millidegrees arc = arc_angle(sidestep, radius);
      offset = towards(state.to_its_right ? bearing - arc : bearing + arc, radius, sidestep);
    }
  }
  const Point push = away_from_friends(settings, pose.feet, order.friends, random);
  if (push != Point{}) offset = at_most(offset + push, step);
  const bool closes_in = kept(measured) < measured;
  const bool got_on =
      steer(move, pose, offset, terrain, closes_in ? std::optional(order.target) : std::nullopt);
  turn_towards(movement, pose, order.target, now.rate);
  if (!in_place) return got_on ? WalkStatus::walking : WalkStatus::blocked;
  if (!got_on) state.to_its_right = !state.to_its_right;
  return WalkStatus::arrived;
}

}  // namespace sightline::inline behavior
