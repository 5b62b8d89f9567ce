#include "harness/commands/explain/explain_context.hpp"

#include <fmt/format.h>

namespace sightline::inline cmd_explain {
namespace {

std::string object_pose_text(const ObjectPose& pose, Space space) {
  std::string text;
  if (pose.turn.count != 0)
    text += fmt::format(", turned by {} degrees",
                        decimal_text(convert_turn(pose.turn, space).count, 3));
  if (pose.offset != Point{}) text += ", moved by " + point_text(pose.offset, space);
  return text;
}

}  // namespace

void ExplainContext::note_parts() {
  parts.clear();
  for (const ActorState& actor : simulation.state().actors) {
    const auto& archetype = actor.spec.archetype;
    parts.push_back({archetype ? &simulation.compiled_policy().by_archetype[*archetype] : nullptr,
                     actor.presence});
  }
}

std::string ExplainContext::position(Point at) const {
  return point_text(at, scenario.space);
}

std::string ExplainContext::length(Millimetres size) const {
  return length_text(to_micrometres(size), scenario.space);
}

std::string ExplainContext::speed(MillimetresPerSecond pace) const {
  return speed_text({pace.count * thousand}, scenario.space);
}

std::string ExplainContext::heading(const Pose& pose) const {
  const auto degrees_of = [](Millidegrees angle) { return decimal_text(angle.count, 3); };
  std::string text = "facing " + degrees_of(yaw_from_facing(pose.facing, scenario.space));
  if (pose.head.count != 0) text += ", head " + degrees_of(convert_turn(pose.head, scenario.space));
  if (pose.pitch.count != 0) {
    text += ", pitch " + degrees_of(convert_pitch(pose.pitch, scenario.space));
  }
  return text;
}

std::string ExplainContext::against(Millimetres measured, Micrometres limit,
                                    std::string_view what) const {
  const Millimetres edge = last_within(limit);
  return fmt::format("{}, {} {} of {}", length(measured),
                     margin_text(measured, edge, [&](Millimetres gap) { return length(gap); }),
                     what, length(edge));
}

std::string ExplainContext::blocker(Point from, Point to, LayerFilter filter) const {
  const SceneQuery& scene_query = simulation.scene_query();
  const Collision& collision = *scene_query.level().collision;
  const LineHit hit = scene_query.first_hit(from, to, filter).value();
  const MeshObject& object = collision.mesh().objects[hit.object];
  return fmt::format("{}{} at {}{}", object.name.empty() ? "the mesh" : "'" + object.name + "'",
                     object.layer == MeshObject{}.layer ? "" : " (layer " + object.layer + ")",
                     position(hit.at),
                     object_pose_text(scene_query.object_pose(hit.object), scenario.space));
}

}  // namespace sightline::inline cmd_explain
