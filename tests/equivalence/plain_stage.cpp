#include "equivalence/plain_stage.hpp"

#include <algorithm>
#include <numeric>

#include "core/trigonometry.hpp"
#include "geometry/triangle.hpp"

namespace sightline::plain {
namespace {

std::int64_t blend(std::int64_t from, std::int64_t to, Instant gone, Instant whole) {
  const Int128 weighted = Int128{from} * (whole - gone).count + Int128{to} * gone.count;
  return static_cast<std::int64_t>(
      divide_down<Int128>(weighted * 2 + whole.count, Int128{whole.count} * 2));
}

Millidegrees blend(Millidegrees from, Millidegrees to, Instant gone, Instant whole) {
  return {blend(from.count, to.count, gone, whole)};
}

Point blend(Point from, Point to, Instant gone, Instant whole) {
  return {blend(from.x, to.x, gone, whole), blend(from.y, to.y, gone, whole),
          blend(from.z, to.z, gone, whole)};
}

template <class Value>
Value value_at(const std::vector<Keyframe<Value>>& channel, Instant time, TickRate rate) {
  if (time <= rate.instant(channel.front().time)) return channel.front().value;
  for (std::size_t next = 1; next < channel.size(); ++next) {
    const Instant start = rate.instant(channel[next - 1].time);
    const Instant end = rate.instant(channel[next].time);
    if (time >= end) continue;
    if (channel[next].jump) return channel[next - 1].value;
    return blend(channel[next - 1].value, channel[next].value, time - start, end - start);
  }
  return channel.back().value;
}

// In mm/s the speed is |moved| x scale / time, and to the nearest it is the floor of
// (2 |moved| scale + time) / (2 time), for which the floor of the first term will do.
MillimetresPerSecond speed_of(Point moved, Instant elapsed, TickRate rate) {
  const std::int64_t common = std::gcd(million * rate.per_second, elapsed.count);
  const std::int64_t scale = million * rate.per_second / common;
  const std::int64_t time = elapsed.count / common;
  return {(square_root(squared_length(moved) * 4 * scale * scale) + time) / (2 * time)};
}

}  // namespace

Stage::Stage(const Scenario& scenario)
    : scenario_(&scenario),
      poses_(scenario.actors.size()),
      body_points_(scenario.actors.size()),
      speeds_(scenario.actors.size()) {}

void Stage::advance(Instant pose_time) {
  const TickRate rate = scenario_->tick_rate();
  tick_ += Ticks{1};
  for (ActorId actor = 0; actor < poses_.size(); ++actor) {
    const auto& [spec, motion] = scenario_->actors[actor];
    const Pose pose{value_at(motion.position, pose_time, rate),
                    value_at(motion.facing, pose_time, rate),
                    value_at(motion.pitch, pose_time, rate)};
    if (tick_ > Ticks{0} && pose_time > pose_time_) {
      speeds_[actor] = speed_of(pose.feet - feet(actor), pose_time - pose_time_, rate);
    }
    poses_[actor] = pose;
    body_points_[actor].clear();
    for (const BodyPoint& point : spec.body.visible_points()) {
      const Point offset = turn(rotation(to_nanodegrees(pose.facing)), point.forward, point.right);
      body_points_[actor].push_back(raised(pose.feet + offset, point.up));
    }
  }
  pose_time_ = pose_time;
  gather_noises();
}

void Stage::gather_noises() {
  noises_.clear();
  for (const RepeatedNoise& noise : scenario_->noises) {
    const Nanoseconds last = std::min(noise.until, scenario_->duration);
    for (Nanoseconds time = noise.first.time; time <= last; time += noise.every) {
      if (ticks(time) == tick_) noises_.push_back(noise.first);
    }
  }
}

Point Stage::eye(ActorId actor) const {
  return raised(feet(actor), scenario_->actors[actor].spec.body.eye);
}

bool Stage::is_present(std::uint32_t object) const {
  const TickRate rate = scenario_->tick_rate();
  const Instant now = TickRate::instant(tick_);
  for (const Door& door : scenario_->doors) {
    if (door.object != object) continue;
    return std::ranges::any_of(door.present, [&](const Door::Span& span) {
      return rate.instant(span.from) <= now && (span.to == never || now < rate.instant(span.to));
    });
  }
  return true;
}

bool Stage::blocked(Point from, Point to, const std::vector<std::string>& ignores) const {
  if (!scenario_->level.collision) return false;
  const Mesh& mesh = scenario_->level.collision->mesh();
  return std::ranges::any_of(mesh.faces, [&](const Face& face) {
    return blocks(triangle_of(mesh, face), from, to) && is_present(face.object) &&
           std::ranges::count(ignores, mesh.objects[face.object].layer) == 0;
  });
}

}  // namespace sightline::plain
