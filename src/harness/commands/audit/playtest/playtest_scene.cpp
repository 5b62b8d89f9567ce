#include "harness/commands/audit/playtest/playtest_scene.hpp"

#include <algorithm>

#include "harness/commands/audit/playtest/sight_spans.hpp"

namespace sightline::inline cmd_audit {
namespace {

// In this time nobody strays from the straight line by more than a body's width.
constexpr Nanoseconds longest_dense_step = milliseconds(260);
constexpr Micrometres eye_below_top{100'000};

}  // namespace

bool PoseStep::is_jump() const {
  return after->jump || (after->time - before->time <= longest_dense_step &&
                         !within(before->feet, after->feet, metres(5)));
}

bool PoseStep::is_sparse() const {
  return !after->jump && after->time - before->time > longest_dense_step &&
         !within(before->feet, after->feet, Micrometres{100'000});
}

PoseStep pose_step_at(const PlaytestActor& actor, Nanoseconds time) {
  const auto later = std::ranges::upper_bound(actor.poses, time, {}, &PoseRow::time);
  if (later == actor.poses.begin() || !later[-1].is_present) return {};
  return {&later[-1], later == actor.poses.end() ? &later[-1] : &*later};
}

PlaytestScene::PlaytestScene(const Playtest& playtest, const PlaytestLevel& level)
    : playtest_(playtest), level_(level) {
  for (const MeshObject& object : level.mesh().objects)
    passable_.push_back(object.layer == MeshObject{}.layer ? 0 : 1);
  for (const Door& door : level.doors) passable_[door.object] = 1;
  if (std::ranges::count(passable_, 1) == 0) passable_.clear();
  for (const PlaytestPair& pair : playtest.pairs)
    precision_ = std::max(precision_, row_period(playtest, pair).length);
}

std::optional<ActorId> PlaytestScene::find_actor(std::string_view name) const {
  const auto found = std::ranges::lower_bound(playtest_.actors, name, {}, &PlaytestActor::name);
  if (found == playtest_.actors.end() || found->name != name) return std::nullopt;
  return static_cast<ActorId>(found - playtest_.actors.begin());
}

std::string PlaytestScene::archetype_of(ActorId observer) const {
  const PlaytestActor& actor = playtest_.actors[observer];
  return actor.archetype.empty() ? actor.name : actor.archetype;
}

std::optional<PlayedBody> PlaytestScene::body(ActorId actor, Nanoseconds time) const {
  const PoseStep step = pose_step_at(playtest_.actors[actor], time);
  if (step.before == nullptr) return std::nullopt;
  if (step.before == step.after || step.is_jump()) return body_of(*step.before);
  PoseRow pose = *step.before;
  const auto blend = [&]<class Value>(Value PoseRow::* part) {
    pose.*part = value_between<Value>({step.before->time, step.before->*part},
                                      {step.after->time, step.after->*part}, time);
  };
  blend(&PoseRow::feet);
  blend(&PoseRow::facing);
  blend(&PoseRow::pitch);
  return body_of(pose);
}

PlayedBody PlaytestScene::body_of(const PoseRow& pose) const {
  PlayedBody body{{pose.feet, pose.facing, pose.pitch}};
  if (pose.eye) body.height = *pose.eye + eye_below_top;
  body.height = pose.height.value_or(body.height);
  body.eye = pose.eye ? *pose.eye
                      : eye_under_ceiling(pose.feet, std::max(body.height - eye_below_top, {}));
  return body;
}

// A camera hangs from the ceiling, and a crawler has no room to stand.
Micrometres PlaytestScene::eye_under_ceiling(Point feet, Micrometres usual) const {
  const Collision& collision = *level_.level.collision;
  const Point top = raised(feet, usual);
  if (!collision.blocked(raised(feet, {10'000}), top, passable_)) return usual;
  // Feet may lie a little under a step that they stand on.
  const Point knee = raised(feet, {400'000});
  if (const auto ceiling = collision.first_hit(knee, top, passable_))
    return Micrometres{ceiling->at.y - feet.y} - eye_below_top;
  const bool hangs = !collision.blocked(feet, raised(feet, {-500'000}), passable_) &&
                     collision.blocked(feet, raised(feet, metres(-30)), passable_);
  return hangs ? Micrometres{} : usual;
}

Blockers PlaytestScene::blockers(ActorId /*observer*/, Nanoseconds time) const {
  Blockers found = without_doors();
  for (const Door& door : level_.doors) {
    const auto span = std::ranges::upper_bound(door.present, time, {}, &TimeSpan::to);
    const bool is_solid = level_.mesh().objects[door.object].layer == MeshObject{}.layer;
    if (is_solid && span != door.present.end() && span->from <= time)
      found.passable[door.object] = 0;
  }
  return found;
}

}  // namespace sightline::inline cmd_audit
