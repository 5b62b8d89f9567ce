#include "harness/game/rates/played_rate.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <tuple>

#include "harness/scenario/scenario_times.hpp"

namespace sightline::inline game {

PlayedRate::PlayedRate(const Scenario& scenario, FrameRate rate, const GameTrace& game,
                       Nanoseconds delay)
    : rate_(rate), trace_(whole_trace(game)), reports_(game.reports) {
  for (TraceEvent& event : trace_.events) event.time = std::max(event.time - delay, Nanoseconds{});
  FrameSchedule schedule(rate, scenario.interruptions);
  while (frames_.size() < 2 || frames_.back() < scenario.duration)
    frames_.push_back(schedule.next());
}

Nanoseconds PlayedRate::longest_frames(std::size_t count, Nanoseconds from, Nanoseconds to) const {
  std::vector<Nanoseconds> longest(count + 1);
  // Times are stored to the millisecond, so an event may lie just past its frame.
  auto end = std::lower_bound(frames_.begin() + 1, frames_.end() - 1, from - milliseconds(1));
  for (bool is_first = true; end != frames_.end() && (is_first || end[-1] < to); ++end) {
    is_first = false;
    longest.back() = *end - end[-1];
    if (longest.back() > longest[count - 1]) std::ranges::sort(longest, std::greater());
  }
  return std::accumulate(longest.begin(), longest.end() - 1, Nanoseconds{});
}

Scenario started_later(Scenario scenario, Nanoseconds delay) {
  for_each_time(scenario, [&](Nanoseconds& time) { time += delay; });
  scenario.expectations.clear();
  const auto observes = [](const Actor& actor) { return actor.spec.archetype.has_value(); };
  const auto first = std::ranges::find_if(scenario.actors, observes);
  for (Actor& actor : scenario.actors) {
    if (first == scenario.actors.end() || actor.spec.team == first->spec.team) continue;
    std::vector<Keyframe<Point>>& position = actor.motion.position;
    Point far = position.front().value;
    far.x += metres(far.x > 0 ? -1000 : 1000).count;
    if (position.front().time > delay)
      position.insert(position.begin(), {delay, position[0].value});
    position.front().jump = true;
    position.insert(position.begin(), {{}, far});
  }
  return scenario;
}

std::vector<Nanoseconds> probing_delays(FrameRate rate) {
  const std::int64_t fps = rate.kind == FrameRate::Kind::steady ? rate.fps : 60;
  std::vector<Nanoseconds> delays;
  for (const std::int64_t sixtieths : {25, 34, 41}) {
    const std::int64_t frames = divide_up<std::int64_t>(sixtieths * fps, 60);
    delays.push_back({divide_down(frames * billion, fps)});
  }
  return delays;
}

FrameRate usual_rate(const std::vector<FrameRate>& rates) {
  return std::ranges::min(rates, {}, [](FrameRate rate) {
    return std::tuple(rate.kind != FrameRate::Kind::steady, std::abs(rate.fps - 60));
  });
}

}  // namespace sightline::inline game
