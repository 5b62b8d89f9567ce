#include "runtime/behavior/body/melee.hpp"

#include <algorithm>
#include <cstdlib>

namespace sightline::inline behavior {
namespace {

// The blade's axis, from the attacker's feet.
struct Blade {
  Point hilt;
  Point tip;
};

Blade blade_at(const StrikeSettings& strike, Nanodegrees angle, Micrometres thrust) {
  const Rotation way = rotation(angle);
  const Point tip = raised(turn(way, strike.reach + thrust, {}), strike.height);
  if (strike.shape == BladeShape::two_point) {
    return {raised(turn(way, strike.hilt + thrust, {}), strike.hilt_height), tip};
  }
  const Micrometres half{strike.shape == BladeShape::capsule ? strike.length.count / 2 : 0};
  return {raised(tip, -half), raised(tip, half)};
}

Point nearest_on(const Blade& blade, Point point) {
  const Point along = blade.tip - blade.hilt;
  const Point offset = point - blade.hilt;
  const Int128 part = xz_dot(in_xz(offset), in_xz(along)) + Int128{offset.y} * along.y;
  return part_way(blade.hilt, blade.tip, part, squared_length(along));
}

// The blade is nearest to an upright line beside it, or to one of that line's ends.
Micrometres distance_to_upright(const Blade& blade, Point foot, Micrometres height) {
  const Point head = raised(foot, height);
  const auto squared = [&](Point at) {
    const std::int64_t y = std::clamp(at.y, std::min(foot.y, head.y), std::max(foot.y, head.y));
    return squared_length(at - Point{foot.x, y, foot.z});
  };
  return {
      square_root(std::min({squared(nearest_in_xz(blade.hilt, blade.tip, in_xz(foot))),
                            squared(nearest_on(blade, foot)), squared(nearest_on(blade, head))}))};
}

template <class Value>
Value share(Value whole, std::int64_t part, std::int64_t parts) {
  return {static_cast<std::int64_t>(divide_nearest<Int128>(Int128{whole.count} * part, parts))};
}

}  // namespace

bool strike_is_live(const StrikeSettings& strike, Ticks elapsed, TickRate rate) {
  return elapsed >= rate.ticks_up(strike.from) && elapsed <= rate.ticks_up(strike.to);
}

Micrometres strike_reach(const StrikeSettings& strike) {
  const Micrometres hilt = strike.shape == BladeShape::two_point ? strike.hilt : Micrometres{};
  return std::max(strike.reach, hilt) + strike.thrust + strike.radius;
}

bool sweep_hits(const StrikeSettings& strike, Ticks elapsed, TickRate rate, const Pose& before,
                const Pose& now, const StruckBody& body) {
  if (!strike_is_live(strike, elapsed, rate)) return false;
  // A window within one tick holds the whole swing.
  const std::int64_t window = (rate.ticks_up(strike.to) - rate.ticks_up(strike.from)).count;
  const std::int64_t parts = std::max<std::int64_t>(window, 1);
  const std::int64_t into = (elapsed - rate.ticks_up(strike.from)).count;
  const std::int64_t first = std::max<std::int64_t>(into - 1, 0);
  const std::int64_t last = window == 0 ? 1 : into;

  // What moved before the window opened met no blade.
  const Pose& start = into == 0 ? now : before;
  const Point body_from = (into == 0 ? body.feet : body.feet_before) - start.feet;
  const Point body_to = body.feet - now.feet;
  const Nanodegrees arc = strike.end_angle - strike.start_angle;
  const Nanodegrees angle =
      to_nanodegrees(wrapped(start.facing)) + strike.start_angle + share(arc, first, parts);
  const Nanodegrees swing = to_nanodegrees(turn_between(start.facing, now.facing)) +
                            share(arc, last, parts) - share(arc, first, parts);
  const Micrometres thrust = share(strike.thrust, first, parts);
  const Micrometres push = share(strike.thrust, last, parts) - thrust;

  // The gap closes by no more than `travel` over the tick, so stepping by the gap skips no contact.
  const std::int64_t travel =
      1 + square_root(squared_length(body_to - body_from)) + push.count +
      share(strike_reach(strike), std::abs(swing.count), degrees(57).count).count;
  const Micrometres contact = strike.radius + body.radius;
  for (std::int64_t done = 0;;) {
    const Blade blade =
        blade_at(strike, angle + share(swing, done, travel), thrust + share(push, done, travel));
    const Micrometres apart =
        distance_to_upright(blade, part_way(body_from, body_to, done, travel), body.height);
    if (apart < first_beyond(contact)) return true;
    if (done == travel) return false;
    done = std::min(travel, done + std::max(apart - contact, first_beyond({})).count);
  }
}

bool admit_hit(const StrikeSettings& strike, HitLog& log, ActorId victim, Moment now) {
  std::erase_if(log.entries,
                [&](const HitLog::Entry& entry) { return entry.spared_until <= now.tick; });
  const auto is_victim = [&](const HitLog::Entry& entry) { return entry.target == victim; };
  if (std::any_of(log.entries.begin(), log.entries.end(), is_victim)) return false;
  log.entries.push_back({victim, std::max(now.after(strike.interval), now.tick + Ticks{1})});
  return true;
}

}  // namespace sightline::inline behavior
