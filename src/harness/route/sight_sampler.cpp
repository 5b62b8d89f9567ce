#include "harness/route/sight_sampler.hpp"

#include "runtime/core/float_filter.hpp"

namespace sightline::inline route {

bool SightSampler::Sleep::covers(const ProbePose& other, Ticks tick) const {
  if (tick < from || tick >= until || other.stance != pose.stance || other.facing != pose.facing)
    return false;
  return other.feet == pose.feet ||
         (travel > 0 && approx_squared_length(other.feet - pose.feet) < travel * travel * 0.99);
}

std::optional<Millipoints> SightSampler::sample(std::size_t observer, std::size_t sight, Ticks tick,
                                                State awareness, bool was_seen) {
  const ObserverFrame& frame = probe_.recording().frame(observer, tick);
  const Sight& compiled = frame.compiled->sights[sight];
  const auto far = static_cast<double>(
      (compiled.reach + frame.shape->extent + probe_.body().shape->extent + Micrometres{2'000})
          .count);
  if (approx_squared_length(frame.pose.feet - probe_.pose().feet) > far * far) return std::nullopt;

  if (sleeps_[observer].size() <= sight) sleeps_[observer].resize(sight + 1);
  Sleep& sleep = sleeps_[observer][sight];
  const bool may_sleep = awareness == State::unknown && !was_seen;
  if (may_sleep && sleep.covers(probe_.pose(), tick)) return std::nullopt;
  // A slack says nothing of light and speed, so it is kept only if they are not the reason.
  if (is_too_faint(frame, *compiled.policy)) return std::nullopt;
  const SightResult result = probe_.sample(observer, sight, tick, awareness, was_seen);
  if (result.verdict.sees) return result.gain;
  const Slack slack = result.verdict.slack;
  if (may_sleep && result.verdict.why != Why::still)
    sleep = {probe_.pose(), slack.travel, tick,
             probe_.recording().end_of_slack(observer, tick, slack)};
  return std::nullopt;
}

bool SightSampler::is_too_faint(const ObserverFrame& frame, const SightPolicy& sight) const {
  const ProbePose& pose = probe_.pose();
  if (factor_at(sight.gain_by_speed, MicrometresPerSecond{pose.speed.count * thousand}).count == 0)
    return true;
  return !sight.gain_by_light.empty() &&
         factor_at(sight.gain_by_light, probe_.light_in(frame)).count == 0;
}

}  // namespace sightline::inline route
