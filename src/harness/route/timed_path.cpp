#include "harness/route/timed_path.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <variant>

#include "runtime/behavior/body/terrain.hpp"
#include "runtime/behavior/script.hpp"

namespace sightline::inline route {
namespace {

Motion motion_along(const TimedPath& path, Millidegrees first_facing) {
  Motion motion{{{{}, path.start}}, {{{}, first_facing}}, {{}}, {}};
  for (const PathStep& step : path.steps) {
    const Keyframe<Point> from = motion.position.back();
    const Millidegrees facing = facing_after(from.value, step.to, motion.facing.back().value);
    if (from.time.count == 0) motion.facing.back().value = facing;
    if (facing != motion.facing.back().value) motion.facing.push_back({from.time, facing, true});
    motion.position.push_back({from.time + step.taking, step.to});
  }
  return motion;
}

void replace_stances(std::vector<Cue>& cues, ActorId actor, const TimedPath& path) {
  std::erase_if(cues, [&](const Cue& cue) {
    return cue.actor == actor && std::holds_alternative<SetStance>(cue.change);
  });
  StanceId stance = 0;
  Nanoseconds time;
  for (const PathStep& step : path.steps) {
    if (std::exchange(stance, step.stance) != step.stance)
      cues.push_back({time, actor, SetStance{stance}});
    time += step.taking;
  }
  std::stable_sort(cues.begin(), cues.end(),
                   [](const Cue& a, const Cue& b) { return a.time < b.time; });
}

}  // namespace

Nanoseconds TimedPath::time_of(std::size_t step) const {
  Nanoseconds time;
  for (std::size_t before = 0; before < step; ++before) time += steps[before].taking;
  return time;
}

Micrometres TimedPath::length() const {
  Micrometres sum;
  for (std::size_t step = 0; step < steps.size(); ++step)
    sum += walk_length(start_of(step), steps[step].to);
  return sum;
}

Micrometres walk_length(Point from, Point to) {
  return {square_root(squared_length(to - from))};
}

Nanoseconds walk_time(Micrometres length, MicrometresPerSecond speed) {
  const Int128 time = (Int128{length.count} * billion + (speed.count - 1)) / speed.count;
  const Nanoseconds too_long = max_time * 2;
  if (time > too_long.count) return too_long;
  return {std::max<std::int64_t>(1, static_cast<std::int64_t>(time))};
}

Millidegrees facing_after(Point from, Point to, Millidegrees before) {
  return within(from, {to.x, from.y, to.z}, {}) ? before : bearing_to(from, to);
}

StanceId first_stance(const Scenario& scenario, ActorId actor) {
  StanceId stance = 0;
  for (const Cue& cue : scenario.cues) {
    const auto* change = std::get_if<SetStance>(&cue.change);
    if (change != nullptr && cue.actor == actor && cue.time.count == 0) stance = change->stance;
  }
  return stance;
}

Scenario with_path(const Scenario& scenario, ActorId actor, const TimedPath& path) {
  Scenario walked = scenario;
  walked.expectations.clear();
  walked.routes.clear();
  Motion& motion = walked.actors[actor].motion;
  motion = motion_along(path, motion.facing.front().value);
  replace_stances(walked.cues, actor, path);
  if (walked.behavior && actor < walked.behavior->agents.size()) {
    BehaviorScript script = *walked.behavior;
    script.agents[actor].scripted = true;
    walked.behavior = std::make_shared<BehaviorScript>(std::move(script));
  }
  return walked;
}

}  // namespace sightline::inline route
