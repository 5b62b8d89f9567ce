#include "harness/scenario/file/door_writer.hpp"

#include <map>
#include <utility>

#include "harness/scenario/file/value_writer.hpp"

namespace sightline::inline scenario {
namespace {

struct StatedObjectPose {
  std::optional<Point> at;
  std::optional<Millidegrees> turn;
};

// By time and `jump`, which holds for all that a keyframe states.
using ObjectKeyframes = std::map<std::pair<Nanoseconds, bool>, StatedObjectPose>;

ObjectKeyframes stated_keyframes(const ObjectPath& path, const StatedRest& rest, Space space) {
  ObjectKeyframes keyframes;
  const auto add = [&](const auto& channel, auto member, const auto& stated) {
    for (const auto& [time, value, jump] : channel) {
      const bool is_implied = time.count == 0 && value == decltype(value){} && channel.size() > 1;
      if (!is_implied) keyframes[{time, jump}].*member = stated(value);
    }
  };
  add(path.offset, &StatedObjectPose::at, [&](Point offset) { return rest.at + offset; });
  add(path.turn, &StatedObjectPose::turn,
      [&](Millidegrees angle) { return convert_turn(rest.turn + angle, space); });
  return keyframes;
}

}  // namespace

void write_door(YamlWriter& out, const Door& door, const StatedRest& rest, Space space) {
  using Layout = YamlWriter::Layout;
  const ValueWriter values(out, space);
  if ((!door.moves() && !door.npcs_open) || !is_always(door.present))
    values.entry("present", door.present);
  values.entry("muffle", door.muffle);
  if (door.npcs_open == DoorOpening{}) {
    values.entry("npcs_open", true);
  } else if (door.npcs_open) {
    out.text("npcs_open");
    values.differences(*door.npcs_open, DoorOpening{});
  }
  if (!door.moves()) return;
  out.text("path").list(Layout::one_line, [&] {
    for (const auto& keyframe : stated_keyframes(door.path, rest, space)) {
      out.map(Layout::one_line, [&] {
        values.entry("t", keyframe.first.first);
        values.entry("at", keyframe.second.at);
        values.entry("turn", keyframe.second.turn);
        if (keyframe.first.second) values.entry("jump", true);
      });
    }
  });
}

}  // namespace sightline::inline scenario
