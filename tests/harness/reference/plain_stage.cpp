#include "harness/reference/plain_stage.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "runtime/core/trigonometry.hpp"
#include "runtime/geometry/triangle.hpp"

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
  if (channel.empty()) return {};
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

TickContext::TickContext(const Scenario& scenario)
    : scenario_(&scenario),
      poses_(scenario.actors.size()),
      body_points_(scenario.actors.size()),
      speeds_(scenario.actors.size()),
      eyes_(scenario.actors.size()),
      stances_(scenario.actors.size()),
      own_lights_(scenario.actors.size(), Billionths{billion}),
      attitudes_(scenario.policy->attitudes) {
  for (const Actor& actor : scenario.actors) teams_.push_back(actor.spec.team);
}

void TickContext::advance(Instant pose_time) {
  const TickRate rate = scenario_->tick_rate();
  tick_ += Ticks{1};
  follow_script();
  for (ActorId actor = 0; actor < poses_.size(); ++actor) {
    const Motion& motion = scenario_->actors[actor].motion;
    const Pose pose{
        value_at(motion.position, pose_time, rate), value_at(motion.facing, pose_time, rate),
        value_at(motion.pitch, pose_time, rate), value_at(motion.head, pose_time, rate)};
    if (tick_ > Ticks{0} && pose_time > pose_time_) {
      speeds_[actor] = speed_of(pose.feet - feet(actor), pose_time - pose_time_, rate);
    }
    poses_[actor] = pose;
    place_body(actor);
  }
  pose_time_ = pose_time;
  gather_noises();
}

void TickContext::follow_script() {
  forgotten_.clear();
  for (const auto& [time, actor, change] : scenario_->cues) {
    if (ticks(time) != tick_) continue;
    if (const auto* set = std::get_if<SetStance>(&change)) stances_[actor] = set->stance;
    if (const auto* set = std::get_if<SetLight>(&change)) own_lights_[actor] = set->light;
    if (const auto* set = std::get_if<SetTeam>(&change)) teams_[actor] = set->team;
    if (const auto* wipe = std::get_if<Forget>(&change))
      forgotten_.emplace_back(actor, wipe->target);
    if (const auto* rule = std::get_if<AttitudeRule>(&change)) {
      attitudes_.insert(attitudes_.begin(), *rule);
    }
  }
}

void TickContext::place_body(ActorId actor) {
  const Body& body = spec(actor).body;
  Stance shape =
      stances_[actor] == 0 ? Stance{"", body.eye, body.points} : body.stances[stances_[actor] - 1];
  if (shape.points.empty()) shape.points.push_back({.up = shape.eye});
  eyes_[actor] = raised(feet(actor), shape.eye);
  body_points_[actor].clear();
  for (const BodyPoint& point : shape.points) {
    const Point offset =
        turn(rotation(to_nanodegrees(pose(actor).facing)), point.forward, point.right);
    body_points_[actor].push_back(raised(feet(actor) + offset, point.up));
  }
}

void TickContext::gather_noises() {
  noises_.clear();
  for (const RepeatedNoise& noise : scenario_->noises) {
    const Nanoseconds last = std::min(noise.until, scenario_->duration);
    for (Nanoseconds time = noise.first.time; time <= last; time += noise.every) {
      if (ticks(time) == tick_) noises_.push_back(&noise);
    }
  }
}

std::string_view TickContext::stance(ActorId actor) const {
  return spec(actor).body.stance_name(stances_[actor]);
}

Billionths TickContext::light(ActorId actor) const {
  std::vector<Billionths> lights;
  for (const Volume* volume : volumes(VolumeKind::light, {})) {
    if (meets(*volume, feet(actor), feet(actor))) lights.push_back(volume->factor);
  }
  return lights.empty() ? own_lights_[actor] : *std::max_element(lights.begin(), lights.end());
}

bool TickContext::is_awake(ActorId actor) const {
  return is_there(actor) && !is_within(scenario_->actors[actor].disabled);
}

Attitude TickContext::attitude(ActorId one, ActorId other) const {
  const std::string& ours = teams_[one];
  const std::string& theirs = teams_[other];
  for (const auto& [teams, is] : attitudes_) {
    if ((teams[0] == ours && teams[1] == theirs) || (teams[0] == theirs && teams[1] == ours)) {
      return is;
    }
  }
  return ours == theirs ? Attitude::friendly : Attitude::hostile;
}

bool TickContext::watches_for(ActorId observer, ActorId target) const {
  return std::ranges::count(scenario_->archetype_of(observer).detects, attitude(observer, target)) >
         0;
}

bool TickContext::forgets(ActorId observer, ActorId target) const {
  return std::ranges::any_of(forgotten_, [&](const auto& wipe) {
    return wipe.first == observer && (wipe.second == target || wipe.second == nobody);
  });
}

std::vector<const Volume*> TickContext::volumes(VolumeKind kind,
                                                const std::vector<std::string>& ignores) const {
  std::vector<const Volume*> found;
  for (const auto& [volume, present, object] : scenario_->volumes) {
    if (volume.kind == kind && (object ? is_present(*object) : is_within(present)) &&
        std::ranges::count(ignores, volume.layer) == 0) {
      found.push_back(&volume);
    }
  }
  return found;
}

bool TickContext::is_within(const TimeSpans& spans) const {
  const TickRate rate = scenario_->tick_rate();
  const Instant now = TickRate::instant(tick_);
  for (const auto& [from, to] : spans) {
    if (rate.instant(from) <= now && (to == never || now < rate.instant(to))) return true;
  }
  return false;
}

bool TickContext::is_present(std::uint32_t object) const {
  const auto door = std::ranges::find(scenario_->doors, object, &Door::object);
  return door == scenario_->doors.end() || is_within(door->present);
}

bool TickContext::blocked(Point from, Point to, const std::vector<std::string>& ignores) const {
  if (!scenario_->level.collision) return false;
  const Mesh& mesh = scenario_->level.collision->mesh();
  return std::ranges::any_of(mesh.faces, [&](const Face& face) {
    return blocks(triangle_of(mesh, face), from, to) && is_present(face.object) &&
           std::ranges::count(ignores, mesh.objects[face.object].layer) == 0;
  });
}

// They meet unless one of six directions separates them: an axis, or an axis crossed with the
// segment. All lengths are doubled, so that the centres are whole.
bool meets(const Volume& box, Point from, Point to) {
  const auto parts = [](Point point) { return std::array{point.x, point.y, point.z}; };
  const auto size = [](Int128 value) { return value < 0 ? -value : value; };
  const auto apart = parts(from + to - box.min - box.max);
  const auto along = parts(to - from);
  const auto half = parts(box.max - box.min);
  for (std::size_t one = 0; one < 3; ++one) {
    const std::size_t two = (one + 1) % 3;
    if (size(apart[one]) > size(along[one]) + half[one] ||
        size(Int128{apart[one]} * along[two] - Int128{apart[two]} * along[one]) >
            size(along[two]) * half[one] + size(along[one]) * half[two]) {
      return false;
    }
  }
  return true;
}

}  // namespace sightline::plain
