#include "harness/scenario/file/actor_writer.hpp"

#include <map>
#include <utility>

#include "harness/scenario/file/floor_positions.hpp"
#include "harness/scenario/file/value_writer.hpp"

namespace sightline::inline scenario {
namespace {

// What one keyframe of a file states. Its angles are in the file's space.
struct StatedPose {
  std::optional<Point> at;
  std::optional<Millidegrees> facing;
  std::optional<Millidegrees> pitch;
  std::optional<Millidegrees> head;
};

struct StatedPath {
  StatedPose start;
  // By time and `jump`, which holds for all that a keyframe states.
  std::map<std::pair<Nanoseconds, bool>, StatedPose> keyframes;
};

StatedPath stated_path(const Motion& motion, Space space) {
  StatedPath path;
  const auto pose_of = [&](const auto& keyframe) -> StatedPose& {
    return keyframe.time.count == 0 ? path.start : path.keyframes[{keyframe.time, keyframe.jump}];
  };
  const auto add_angles = [&](auto member, const auto& channel, const auto& convert) {
    for (const Keyframe<Millidegrees>& keyframe : channel) {
      const Millidegrees angle = convert(keyframe.value, space);
      if (keyframe.time.count != 0 || angle.count != 0) pose_of(keyframe).*member = angle;
    }
  };
  for (const Keyframe<Point>& keyframe : motion.position) pose_of(keyframe).at = keyframe.value;
  add_angles(&StatedPose::facing, motion.facing, yaw_from_facing);
  add_angles(&StatedPose::pitch, motion.pitch, convert_pitch);
  add_angles(&StatedPose::head, motion.head, convert_turn<Millidegrees>);
  return path;
}

void write_spec(const ValueWriter& values, YamlWriter& out, const ActorSpec& spec,
                const Policy& policy) {
  ActorSpec usual;
  if (spec.archetype) {
    const Archetype& archetype = policy.archetypes[*spec.archetype];
    out.entry("archetype", archetype.name);
    usual.team = archetype.team;
    usual.body = archetype.body;
  }
  if (spec.team != usual.team) out.entry("team", spec.team);
  if (spec.kind != usual.kind) values.entry("kind", spec.kind);
  Body body = spec.body;
  // No key takes an archetype's points away.
  if (!usual.body.points.empty()) body.points = body.visible_points();
  if (ValueWriter::texts_of(body) == ValueWriter::texts_of(usual.body)) return;
  out.text("body");
  values.differences(body, usual.body);
}

}  // namespace

std::optional<Field> portable_walk(const Field& source) {
  std::optional<Field> path = source.find("path");
  if (!path || !path->is_map() || !path->find("walk") || source.find("pivot")) return std::nullopt;
  // Its stances are written with the script.
  for (const Field& stop : path->require("walk").items()) {
    if (stop.is_map() && stop.find("stance")) return std::nullopt;
  }
  return path;
}

void write_actor(YamlWriter& out, const Actor& actor, const Scenario& scenario,
                 const std::optional<Field>& source, const std::optional<Field>& walk) {
  using Layout = YamlWriter::Layout;
  const ValueWriter values(out, scenario.space);
  const std::optional<Field> behavior = source ? source->find("behavior") : std::nullopt;
  // The stops of a patrol are copied as written, so the pivot must stay what it was.
  const std::optional<Field> stated_pivot = behavior ? source->find("pivot") : std::nullopt;
  const Micrometres pivot =
      stated_pivot ? stated_pivot->number<Micrometres>(any_length) : Micrometres{};
  const auto write_pose = [&](const StatedPose& pose) {
    if (pose.at) {
      out.text("at");
      values.position(raised(*pose.at, pivot), pose.at->y != 0);
    }
    values.entry("facing", pose.facing);
    values.entry("pitch", pose.pitch);
    values.entry("head", pose.head);
  };
  const StatedPath path = stated_path(actor.motion, scenario.space);
  const bool is_still = path.keyframes.empty();
  out.text(actor.spec.name).map(is_still ? Layout::one_line : Layout::lines, [&] {
    write_spec(values, out, actor.spec, *scenario.policy);
    if (behavior) copy_with_heights(out.text("behavior"), *behavior, pivot);
    if (stated_pivot) values.entry("pivot", pivot);
    if (!is_always(actor.present)) values.entry("present", actor.present);
    if (!actor.disabled.empty()) values.entry("disabled", actor.disabled);
    write_pose(path.start);
    if (walk) return copy_with_heights(out.text("path"), *walk, pivot);
    // Even an empty path keeps behaviour from moving an actor.
    if (is_still && !(scenario.behavior && source && source->find("path"))) return;
    out.text("path").list(is_still ? Layout::one_line : Layout::lines, [&] {
      for (const auto& keyframe : path.keyframes) {
        out.map(Layout::one_line, [&] {
          values.entry("t", keyframe.first.first);
          write_pose(keyframe.second);
          if (keyframe.first.second) values.entry("jump", true);
        });
      }
    });
  });
}

}  // namespace sightline::inline scenario
