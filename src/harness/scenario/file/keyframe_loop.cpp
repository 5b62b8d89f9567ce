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

}  // namespace sightline::inline scenario
