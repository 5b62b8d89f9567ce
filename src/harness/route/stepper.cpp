#include "harness/route/stepper.hpp"

#include <algorithm>

namespace sightline::inline route {
namespace {

// As a replay reads it, in billionths of a tick.
Point feet_during(const PathStep& step, const Progress& before, Ticks tick, TickRate rate) {
  if (step.to == before.at) return step.to;
  return value_between<Point>({{rate.instant(before.time).count}, before.at},
                              {{rate.instant(before.time + step.taking).count}, step.to},
                              {TickRate::instant(tick).count});
}

}  // namespace

Stepper::Stepper(const Scenario& scenario, const RouteQuestion& question, const CastRecording& cast)
    : scenario_(scenario),
      actor_(question.actor),
      cast_(cast),
      script_(scenario, actor_),
      doors_(scenario, actor_, question.to),
      probe_(cast),
      sampler_(probe_),
      facing_matters_(Shape(scenario.actors[actor_].spec.body).xz_extent.count != 0) {}

Progress Stepper::start() const {
  const Motion& motion = scenario_.actors[actor_].motion;
  const Point at = motion.position.front().value;
  return {.at = at,
          .last_feet = at,
          .facing = facing_matters_ ? motion.facing.front().value : Millidegrees{}};
}

StepResult Stepper::take(const PathStep& step, Forbidden forbidden, Progress& progress) {
  const TickRate rate = cast_.rate();
  const Ticks end = rate.ticks_up(progress.time + step.taking);
  if (end > cast_.last_tick() + Ticks{1})
    return {Stop{Stop::Cause::late, 0, cast_.last_tick(), progress.at}};
  if (facing_matters_) progress.facing = facing_after(progress.at, step.to, progress.facing);
  const TimeSpans& present = scenario_.actors[actor_].present;
  StepResult result;
  for (now_ = rate.ticks_up(progress.time); now_ < end; now_ += Ticks{1}) {
    work_ += std::ssize(cast_.observers());
    const Point feet = feet_during(step, progress, now_, rate);
    is_present_ = is_always(present) || covers(present, now_, rate);
    // Nobody senses one who is absent, so a walk at such a time would prove nothing.
    if (!is_present_ && feet != progress.last_feet)
      result.stop = Stop{Stop::Cause::absent, 0, now_, progress.last_feet};
    if (is_present_) result.stop = doors_.stop(cast_.scene(now_), progress.last_feet, feet, now_);
    place(feet, step.stance, progress);
    due_ = script_.on(now_);
    for (std::size_t observer = 0; !result.stop && observer < cast_.observers().size(); ++observer)
      result.stop = sense(observer, forbidden, progress, result);
    if (result.stop) return result;
  }
  progress.time += step.taking;
  progress.at = step.to;
  return result;
}

StepResult Stepper::finish(StanceId stance, Forbidden forbidden, Progress& progress) {
  const TickRate rate = cast_.rate();
  const Nanoseconds end = rate.time(rate.ticks_up(progress.time) + Ticks{1});
  return take({progress.at, end - progress.time, stance}, forbidden, progress);
}

void Stepper::place(Point feet, StanceId stance, Progress& progress) {
  ProbePose pose{feet, progress.facing, stance};
  const CompiledPolicy& policy = cast_.compiled_policy();
  if (feet != progress.last_feet && (policy.gains_by_speed || !policy.gates.empty()))
    pose.speed =
        measure_speed(feet - progress.last_feet, TickRate::instant(Ticks{1}), cast_.rate());
  for (std::size_t gate = 0; gate < std::min<std::size_t>(policy.gates.size(), 64); ++gate) {
    const std::uint64_t bit = std::uint64_t{1} << gate;
    if (policy.gates[gate].is_open((progress.open_gates & bit) != 0, pose.speed))
      pose.open_gates |= bit;
  }
  progress.open_gates = pose.open_gates;
  progress.last_feet = feet;
  probe_.place(pose);
}

}  // namespace sightline::inline route
