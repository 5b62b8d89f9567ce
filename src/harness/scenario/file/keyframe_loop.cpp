#include "harness/scenario/file/keyframe_loop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace sightline::inline scenario {
namespace {

bool closes_loop(Point change) {
  return change == Point{};
}
bool closes_loop(Millidegrees change) {
  return change.count % 360'000 == 0;
}

bool can_be_written(Point /*at*/) {
  return true;
}
bool can_be_written(Millidegrees angle) {
  return std::abs(angle.count) < any_heading.max / 2;
}

struct KeyframeLoop {
  const Field& field;
  Nanoseconds period;
  Nanoseconds duration;
  std::int64_t& keyframes_left;

  template <class Value>
  void repeat(std::string_view key, std::vector<Keyframe<Value>>& channel) const {
    if (channel.size() < 2) return;
    const Value change = channel.back().value - channel.front().value;
    if (!closes_loop(change)) {
      field.fail(
          fmt::format("'{}' does not end as it starts; add a last keyframe that brings it "
                      "back, with 'jump: true' to do so at once",
                      key));
    }
    // It rests before its first keyframe and after its last, in each round.
    std::vector<Keyframe<Value>> round = channel;
    if (round.front().time.count == 0) round.erase(round.begin());
    if (round.back().time < period) round.push_back({period, round.back().value});
    if (channel.back().time < period) channel.push_back(round.back());
    Value offset = change;
    for (Nanoseconds start = period; start <= duration; start += period, offset = offset + change) {
      keyframes_left -= std::ssize(round);
      if (keyframes_left < 0) field.fail("with their loops, the paths have too many keyframes");
      for (const Keyframe<Value>& keyframe : round) {
        Keyframe<Value> next{start + keyframe.time, keyframe.value + offset, keyframe.jump};
        if (!can_be_written(next.value)) field.fail(fmt::format("'{}' turns too often", key));
        if (channel.back().time >= max_time) return;
        if (next.time > max_time) next = {max_time, value_between(channel.back(), next, max_time)};
        channel.push_back(next);
      }
    }
  }
};

void loop_object_path(const Field& entry, Nanoseconds duration, std::int64_t& keyframes_left,
                      ObjectPath& path) {
  const std::optional<Field> stated = entry.find("path");
  const std::optional<Field> loop =
      stated && stated->is_map() ? stated->find("loop") : std::nullopt;
  if (!loop || !loop->boolean()) return;
  const auto end_of = [](const auto& channel) {
    return channel.empty() ? Nanoseconds{} : channel.back().time;
  };
  const Nanoseconds period = std::max(end_of(path.offset), end_of(path.turn));
  if (period.count == 0) loop->fail("a round takes no time; add a keyframe");
  const KeyframeLoop looper{*loop, period, duration, keyframes_left};
  looper.repeat("at", path.offset);
  looper.repeat("turn", path.turn);
}

}  // namespace

void loop_keyframes(const Field& loop, Nanoseconds duration, std::int64_t& keyframes_left,
                    Motion& motion) {
  Nanoseconds period = motion.position.back().time;
  for (const auto* channel : {&motion.facing, &motion.pitch, &motion.head}) {
    if (!channel->empty()) period = std::max(period, channel->back().time);
  }
  if (period.count == 0) loop.fail("a round takes no time; add a keyframe");
  const KeyframeLoop looper{loop, period, duration, keyframes_left};
  looper.repeat("at", motion.position);
  looper.repeat("facing", motion.facing);
  looper.repeat("pitch", motion.pitch);
  looper.repeat("head", motion.head);
}

void loop_object_paths(const Field& level, Nanoseconds duration, LevelSource& source) {
  std::int64_t keyframes_left = 5 * million;
  const auto loop = [&](const Field& entry, Door& door) {
    loop_object_path(entry, duration, keyframes_left, door.path);
  };
  for (const MeshRecipe& mesh : source.recipe.meshes) {
    if (!mesh.door_entry && mesh.objects.empty()) continue;
    const Field field =
        mesh.name.empty() ? level.require("mesh") : level.require("meshes").require(mesh.name);
    if (mesh.door_entry) loop(field, source.mesh_doors[*mesh.door_entry]);
    for (const NamedObject& object : mesh.objects) {
      if (object.door_entry)
        loop(field.require("objects").require(object.pattern),
             source.mesh_doors[*object.door_entry]);
    }
  }
  if (source.doors.empty()) return;
  const std::vector<Field> boxes = level.require("boxes").named_entries(SIZE_MAX);
  for (Door& door : source.doors) loop(boxes[door.object], door);
}

}  // namespace sightline::inline scenario
