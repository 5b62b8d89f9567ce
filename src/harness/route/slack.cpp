#include "harness/route/slack.hpp"

#include <algorithm>
#include <cstddef>

namespace sightline::inline route {
namespace {

TimedPath with_shift(const TimedPath& path, std::size_t step, Ticks shift, TickRate rate) {
  return with_longer_wait(path, step, rate.time(shift));
}

bool holds_in_replays(const TimedPath& path, const WaitSlack& slack, TickRate rate,
                      const PathJudge& judge) {
  const auto holds = [&](const SlackSide& side, std::int64_t sign) {
    const auto stop_at = [&](Ticks ticks) {
      return judge.replayed_stop(with_shift(path, slack.step, ticks * sign, rate)).has_value();
    };
    return (side.ticks.count == 0 || !stop_at(side.ticks)) &&
           (!side.limit || stop_at(side.ticks + Ticks{1}));
  };
  return holds(slack.shorter, -1) && holds(slack.longer, 1);
}

}  // namespace

TimedPath with_longer_wait(TimedPath path, std::size_t step, Nanoseconds more) {
  auto wait = path.steps.begin() + static_cast<std::ptrdiff_t>(step);
  if (!path.is_wait(step)) wait = path.steps.insert(wait, {path.start_of(step), {}, wait->stance});
  wait->taking += more;
  if (wait->taking.count <= 0) path.steps.erase(wait);
  return path;
}

WaitSlack slack_of(const TimedPath& path, std::size_t step, Nanoseconds most, TickRate rate,
                   PathJudge& judge) {
  const auto scan = [&](std::int64_t sign, Nanoseconds room) {
    SlackSide side;
    for (; side.ticks < rate.ticks_down(room); side.ticks += Ticks{1}) {
      side.limit = judge.stop_of(with_shift(path, step, (side.ticks + Ticks{1}) * sign, rate));
      if (side.limit) break;
    }
    return side;
  };
  const Nanoseconds taking = path.is_wait(step) ? path.steps[step].taking : Nanoseconds{};
  return {step, taking, scan(-1, std::min(most, taking)), scan(1, most)};
}

std::vector<WaitSlack> slack_of_waits(const TimedPath& path, TickRate rate, PathJudge& judge) {
  const auto measure = [&](std::size_t step) {
    return slack_of(path, step, seconds(judge.needs_replays() ? 2 : 10), rate, judge);
  };
  std::vector<WaitSlack> all;
  for (std::size_t step = 0; step < path.steps.size(); ++step) {
    if (step > 0 && !path.is_wait(step)) continue;
    all.push_back(measure(step));
    if (judge.needs_replays() || holds_in_replays(path, all.back(), rate, judge)) continue;
    judge.distrust_recording();
    all.back() = measure(step);
  }
  return all;
}

}  // namespace sightline::inline route
