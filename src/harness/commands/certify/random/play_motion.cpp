// Observers that patrol, and targets that come up to them and go away again.
#include <algorithm>

#include "harness/commands/certify/random/play_generator.hpp"
#include "harness/commands/explore/editing.hpp"
#include "harness/commands/explore/ground.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
namespace {

template <class Value>
void hold_until(std::vector<Keyframe<Value>>& channel, Nanoseconds time) {
  if (channel.back().time < time) channel.push_back({time, channel.back().value});
}

Motion standing_at(Point feet, Millidegrees facing) {
  return {{{{}, feet}}, {{{}, facing}}, {{}}, {{}}};
}

}  // namespace

Point PlayGenerator::offset(Micrometres length, Millidegrees bearing,
                            Millidegrees elevation) const {
  const Point slope = turn(rotation(to_nanodegrees(elevation)), length, {});
  const Point level = turn(rotation(to_nanodegrees(bearing)), {slope.x}, {});
  return to_whole_millimetres({level.x, on_navmesh_ ? 0 : slope.z, level.z});
}

Point PlayGenerator::any_offset(Micrometres length) {
  const Millidegrees bearing{dice_.between(0, 359'999)};
  const auto steepest = any_of<std::int64_t>({0, 0, 5'000, 15'000, 15'000, 50'000, 90'000});
  return offset(length, bearing, {dice_.between(-steepest, steepest)});
}

Nanoseconds PlayGenerator::span(Nanoseconds whole, std::int64_t low, std::int64_t high) {
  return milliseconds(share(whole, low, high).count / million + 1);
}

Pose PlayGenerator::pose_at(ActorId actor, Nanoseconds time) const {
  return pose_of(scenario_.actors[actor].motion, time);
}

// Gives the time of arrival.
Nanoseconds PlayGenerator::travel(Motion& motion, Point goal) {
  const Keyframe<Point> start = motion.position.back();
  const std::int64_t speed = dice_.between(200, any_of<std::int64_t>({2000, 5000, 12'000}));
  const Nanoseconds walk = milliseconds(distance(start.value, goal).count * thousand / speed + 100);
  const Nanoseconds taken = std::min(walk, span(seconds(1), 150, 400));
  const bool jumps =
      dice_.one_in(10) || distance(start.value, goal).count * million > 15 * taken.count;
  motion.position.push_back({start.time + (jumps ? span(seconds(1), 5, 50) : taken), goal, jumps});
  return motion.position.back().time;
}

void PlayGenerator::turn_about(Motion& motion, Nanoseconds from, Nanoseconds to) {
  const auto move = [&](std::vector<Keyframe<Millidegrees>>& channel, Millidegrees angle) {
    hold_until(channel, from);
    channel.push_back({to, angle});
  };
  const auto up_to = [&](std::int64_t most) { return Millidegrees{dice_.between(-most, most)}; };
  if (!dice_.one_in(4)) {
    move(motion.facing, motion.facing.back().value + up_to(any_of({40'000, 90'000, 240'000})));
  }
  if (dice_.one_in(3)) move(motion.pitch, up_to(any_of({0, 20'000, 60'000})));
  if (dice_.one_in(3)) move(motion.head, up_to(any_of({0, 70'000})));
}

void PlayGenerator::patrol(ActorId observer, Point home) {
  Motion& motion = scenario_.actors[observer].motion;
  motion = standing_at(home, {dice_.between(-360'000, 360'000)});
  if (plan_.theme == PlayTheme::melee) return;
  for (Nanoseconds now; now < scenario_.duration;) {
    now += span(time_to_detect_, 0, 300);
    hold_until(motion.position, now);
    const Nanoseconds end = dice_.one_in(3)
                                ? now + span(seconds(1), 40, 250)
                                : travel(motion, home + any_offset(share(spacing_, 0, 40)));
    turn_about(motion, now, end);
    now = end;
  }
}

Point PlayGenerator::spot_near(ActorId observer, Nanoseconds time) {
  const Pose pose = pose_at(observer, time);
  const std::vector<SightPolicy>& sights = scenario_.archetype_of(observer).sights;
  if (plan_.theme == PlayTheme::melee && !dice_.one_in(3))
    return pose.feet + any_offset(share(metres(1), 10, 50));
  const std::int64_t choice = dice_.between(1, 10);
  if (choice == 1) return pose.feet + any_offset(share(metres(1), 10, 120));
  if (choice <= 3 || sights.empty()) {
    const Micrometres range = any_of(ranges_);
    return pose.feet + any_offset(share(range, 10, 120));
  }
  // Mostly well inside a cone, and else near its side or its end.
  const SightPolicy sight = any_of(sights);
  const Micrometres range = std::min(sight.lose_range, ranges_.back());
  const Micrometres length = choice == 4 ? share(range, 70, 110) : share(range, 5, 80);
  const auto off_axis = [&](Nanodegrees fov, std::int64_t most) {
    return Millidegrees{share(fov, -most, most).count / million};
  };
  const Millidegrees aside = off_axis(sight.lose_fov, choice == 5 ? 65 : 35);
  const Nanodegrees height = std::min({sight.lose_fov, sight.vertical_fov, degrees(120)});
  const Millidegrees above = off_axis(height, choice == 6 ? 65 : 15);
  return pose.feet + offset(length, pose.facing + pose.head + aside, pose.pitch + above);
}

void PlayGenerator::intrude(ActorId target) {
  ActorId observer = any_of(observers_);
  Motion& motion = scenario_.actors[target].motion;
  const Point start = spot_near(observer, {});
  motion = standing_at(start, {dice_.between(0, 359'999)});
  for (Nanoseconds now; now < scenario_.duration;) {
    meetings_.push_back({now, observer, target});
    const Nanoseconds stay = dice_.one_in(12) ? span(time_to_forget_, 50, 120)
                                              : span(time_to_detect_, 10, any_of({80, 250}));
    if (dice_.one_in(2)) {
      const Micrometres stroll = share(Micrometres{stay.count / thousand}, 20, 200);
      motion.position.push_back({now + stay, motion.position.back().value + any_offset(stroll)});
    }
    turn_about(motion, now, now + stay);
    now += stay;
    hold_until(motion.position, now);

    if (dice_.one_in(2)) {
      const Point away = any_offset(share(ranges_.back() + spacing_, 100, 200));
      now = travel(motion, pose_at(observer, now).feet + away);
      now += span(time_to_forget_, 0, any_of({15, 50, 130}));
      hold_until(motion.position, now);
    }
    if (dice_.one_in(3)) observer = any_of(observers_);
    now = travel(motion, spot_near(observer, now + seconds(2)));
  }
}

}  // namespace sightline::inline cmd_certify
