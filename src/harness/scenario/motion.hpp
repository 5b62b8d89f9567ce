// Scripted motion: keyframes to poses.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/level/keyframe.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/tick_rate.hpp"

namespace sightline::inline scenario {

// Each channel but `head` has at least one keyframe, and its times strictly increase.
struct Motion {
  std::vector<Keyframe<Point>> position;
  std::vector<Keyframe<Millidegrees>> facing;
  std::vector<Keyframe<Millidegrees>> pitch;
  std::vector<Keyframe<Millidegrees>> head;
};

// The value at a time between two keyframes.
template <class Value>
Value value_between(const Keyframe<Value>& before, const Keyframe<Value>& after, Nanoseconds time);

// For times in any order. An empty channel gives 0.
template <class Value>
Value channel_at(const std::vector<Keyframe<Value>>& channel, Instant time, TickRate rate);

// Reads a motion at times that never go back.
class MotionPlayer {
 public:
  MotionPlayer(const Motion& motion, TickRate rate) : motion_(&motion), rate_(rate) {}

  Pose pose_at(Instant time);

 private:
  // The part of a channel between two keyframes.
  template <class Value>
  struct Stretch {
    Instant start;
    Instant end;
    Value from;
    Value change;
    std::size_t next = 0;
  };

  template <class Value>
  Value read(const std::vector<Keyframe<Value>>& channel, Stretch<Value>& stretch, Instant time);

  const Motion* motion_;
  TickRate rate_;
  Stretch<Point> position_;
  Stretch<Millidegrees> facing_;
  Stretch<Millidegrees> pitch_;
  Stretch<Millidegrees> head_;
};

}  // namespace sightline::inline scenario
