#include "harness/scenario/motion.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/core/speed_hints.hpp"

namespace sightline::inline scenario {
namespace {

struct Fraction {
  std::int64_t part;
  std::int64_t whole;
  double rough;
};

std::int64_t share_of(std::int64_t change, const Fraction& fraction) {
  if (change == 0) return 0;
  // A change is below 2^39, so this is within 2^-12 of the truth. Only near a tie could that
  // matter.
  const double shifted = static_cast<double>(change) * fraction.rough + (0x1p40 + 0.5);
  const auto whole = static_cast<std::int64_t>(shifted);
  if (std::abs(shifted - static_cast<double>(whole) - 0.5) < 0.498) {
    return whole - (std::int64_t{1} << 40);
  }
  return static_cast<std::int64_t>(
      divide_nearest<Int128>(Int128{change} * fraction.part, fraction.whole));
}

Point share_of(Point change, const Fraction& fraction) {
  return {share_of(change.x, fraction), share_of(change.y, fraction), share_of(change.z, fraction)};
}

Millidegrees share_of(Millidegrees change, const Fraction& fraction) {
  return {share_of(change.count, fraction)};
}

Fraction fraction_of(std::int64_t part, std::int64_t whole) {
  return {part, whole, static_cast<double>(part) / static_cast<double>(whole)};
}

}  // namespace

template <class Value>
Value value_between(const Keyframe<Value>& before, const Keyframe<Value>& after, Nanoseconds time) {
  if (after.jump) return before.value;
  return before.value +
         share_of(after.value - before.value,
                  fraction_of((time - before.time).count, (after.time - before.time).count));
}
template Point value_between(const Keyframe<Point>&, const Keyframe<Point>&, Nanoseconds);
template Millidegrees value_between(const Keyframe<Millidegrees>&, const Keyframe<Millidegrees>&,
                                    Nanoseconds);

template <class Value>
Value channel_at(const std::vector<Keyframe<Value>>& channel, Instant time, TickRate rate) {
  if (channel.empty()) return {};
  const auto after = std::ranges::partition_point(
      channel, [&](const Keyframe<Value>& one) { return rate.instant(one.time) <= time; });
  if (after == channel.begin()) return after->value;
  const Keyframe<Value>& before = after[-1];
  if (after == channel.end() || after->jump) return before.value;
  const Instant start = rate.instant(before.time);
  return before.value +
         share_of(after->value - before.value,
                  fraction_of((time - start).count, (rate.instant(after->time) - start).count));
}
template Point channel_at(const std::vector<Keyframe<Point>>&, Instant, TickRate);
template Millidegrees channel_at(const std::vector<Keyframe<Millidegrees>>&, Instant, TickRate);

template <class Value>
Value MotionPlayer::read(const std::vector<Keyframe<Value>>& channel, Stretch<Value>& stretch,
                         Instant time) {
  if (time >= stretch.end) {
    std::size_t next = stretch.next;
    while (next < channel.size() && rate_.instant(channel[next].time) <= time) ++next;
    const Keyframe<Value>& before = channel[next == 0 ? 0 : next - 1];
    stretch = {rate_.instant(before.time), {INT64_MAX}, before.value, {}, next};
    if (next < channel.size()) {
      stretch.end = rate_.instant(channel[next].time);
      if (!channel[next].jump) stretch.change = channel[next].value - before.value;
    }
  }
  if (stretch.change == Value{}) return stretch.from;
  return stretch.from + share_of(stretch.change, fraction_of((time - stretch.start).count,
                                                             (stretch.end - stretch.start).count));
}

SIGHTLINE_FLATTEN Pose MotionPlayer::pose_at(Instant time) {
  return {read(motion_->position, position_, time), read(motion_->facing, facing_, time),
          read(motion_->pitch, pitch_, time),
          motion_->head.empty() ? Millidegrees{} : read(motion_->head, head_, time)};
}

}  // namespace sightline::inline scenario
