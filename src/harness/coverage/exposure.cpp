#include "harness/coverage/exposure.hpp"

#include <algorithm>
#include <span>

#include "runtime/awareness/pair.hpp"

namespace sightline::inline coverage {
namespace {

// One observer's pair with the probe, stepped by the runtime's own rules.
class ProbePair {
 public:
  ProbePair(TargetProbe& probe, std::size_t observer, const SightVerdicts& verdicts)
      : probe_(probe),
        recording_(probe.recording()),
        observer_(observer),
        unpassed_(verdicts.seen.begin(), verdicts.seen.end()) {}

  State state() const { return pair_.state; }

  // `is_watched`: it would be sensed on this tick by an observer that knew nothing of it.
  void step(Ticks now, bool is_watched) {
    const ObserverFrame& frame = recording_.frame(observer_, now);
    if (!frame.watches || frame.compiled != compiled_ || frame.watching_since == now) {
      compiled_ = frame.compiled;
      held_.assign(compiled_->sights.size(), {});
    }
    PairStimulus stimulus{.target = 0,
                          .is_clue = recording_.target().spec.kind != ActorKind::character};
    for (std::size_t sight = 0; frame.watches && sight < held_.size(); ++sight) {
      const HeldSample& held = hold(sight, now);
      if (held.samples == 0) continue;
      stimulus.offer(probe_.pose().feet, held.tick, Sense::sight);
      stimulus.gain = std::max(stimulus.gain, held.gain);
      stimulus.samples = std::max(stimulus.samples, held.samples);
    }
    if (is_watched && probe_.touches(observer_, now)) {
      stimulus.offer(probe_.pose().feet, now, Sense::touch);
      stimulus.struck = true;
    }
    is_sensed_ = stimulus.sensed();
    events_.clear();
    alerts_.clear();
    deadline_ = step_pair(pair_, stimulus, nullptr, {compiled_->rules, 0, now, events_, alerts_});
    if (pair_.is_blank()) pair_ = {.state = pair_.state};
  }

  // The next tick on which anything can happen, if it is not watched before.
  Ticks next_change(Ticks now) const {
    if (is_sensed_ || sees_more_now()) return now + Ticks{1};
    if (pair_.is_blank()) return never_ticks;
    const Ticks changed = recording_.end_of_slack(observer_, now, {});
    return std::max(now + Ticks{1}, std::min(deadline_, changed));
  }

 private:
  struct HeldSample {
    std::int64_t samples = 0;  // In a row, that saw.
    Ticks tick;
    Millipoints gain;
  };

  bool sees_more_now() const { return compiled_->follows_alertness && state() != State::unknown; }

  const HeldSample& hold(std::size_t sight, Ticks now) {
    HeldSample& held = held_[sight];
    const Sight& compiled = compiled_->sights[sight];
    if (recording_.observers()[observer_].clock.age(compiled, now).count != 0) return held;
    // The verdicts are those of an observer that knows nothing.
    if ((compiled.follows_alertness && sees_more_now()) || (compiled.widens && held.samples > 0)) {
      const SightResult result = probe_.sample(observer_, sight, now, state(), held.samples > 0);
      return held = {result.verdict.sees ? held.samples + 1 : 0, now, result.gain};
    }
    std::span<const SightVerdicts::Seen>& rest = unpassed_[sight];
    while (!rest.empty() && rest.front().during.to <= now) rest = rest.subspan(1);
    if (rest.empty() || rest.front().during.from > now) return held = {};
    const auto& [during, point, first_gain] = rest.front();
    return held = {held.samples + 1, now,
                   first_gain && during.from == now ? *first_gain
                                                    : probe_.gain(observer_, sight, now, point)};
  }

  TargetProbe& probe_;
  const CastRecording& recording_;
  std::size_t observer_;
  std::vector<std::span<const SightVerdicts::Seen>> unpassed_;  // By sight.
  const CompiledArchetype* compiled_ = nullptr;
  std::vector<HeldSample> held_;
  Ticks deadline_;
  Pair pair_;
  bool is_sensed_ = false;
  std::vector<Event> events_;
  std::vector<Alert> alerts_;
};

}  // namespace

Exposure find_exposure(TargetProbe& probe, std::size_t observer, const SightVerdicts* shared) {
  const SightVerdicts verdicts = settle_verdicts(probe, observer, shared);
  Exposure exposure{watched_spans(probe, observer, verdicts)};
  if (exposure.watched.empty()) return exposure;
  ProbePair pair(probe, observer, verdicts);
  auto span = exposure.watched.begin();
  for (Ticks now = span->from; now <= probe.recording().last_tick();) {
    pair.step(now, span != exposure.watched.end() && span->from <= now);
    if (pair.state() >= State::suspicious) exposure.noticed = std::min(exposure.noticed, now);
    if (pair.state() == State::detected) {
      exposure.detected = now;
      break;
    }
    const Ticks next = now + Ticks{1};
    if (span != exposure.watched.end() && span->to <= next) ++span;
    now = std::min(pair.next_change(now),
                   span == exposure.watched.end() ? never_ticks : std::max(next, span->from));
  }
  return exposure;
}

}  // namespace sightline::inline coverage
