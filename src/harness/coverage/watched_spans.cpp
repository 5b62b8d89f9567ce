// The part of exposure.hpp that finds when a probe is seen or touched. As in the runtime, a verdict
// sleeps for as long as its slack lasts.
#include <algorithm>

#include "harness/coverage/exposure.hpp"

namespace sightline::inline coverage {
namespace {

void add_span(TickSpan span, std::vector<TickSpan>& spans) {
  if (spans.empty() || spans.back().to != span.from) spans.push_back(span);
  spans.back().to = span.to;
}

void add_seen(TargetProbe& probe, std::size_t observer, std::size_t sight, TickSpan during,
              std::vector<TickSpan>& spans) {
  const CastRecording& recording = probe.recording();
  const Sight& compiled = recording.frame(observer, during.from).compiled->sights[sight];
  const SampleClock clock = recording.observers()[observer].clock;
  const auto next_sample = [&](Ticks tick) {
    if (tick >= during.to) return during.to;
    const Ticks age = clock.age(compiled, tick);
    return age.count == 0 ? tick : std::min(during.to, tick + compiled.interval - age);
  };
  for (Ticks tick = next_sample(during.from); tick < during.to;) {
    const SightVerdict verdict = probe.sample(observer, sight, tick).verdict;
    const Ticks next = next_sample(recording.end_of_slack(observer, tick, verdict.slack));
    if (verdict.sees) add_span({tick, next}, spans);
    tick = next;
  }
}

void add_touched(const TargetProbe& probe, std::size_t observer, TickSpan during,
                 std::vector<TickSpan>& spans) {
  const CastRecording& recording = probe.recording();
  for (Ticks tick = during.from; tick < during.to;) {
    const ObserverFrame& frame = recording.frame(observer, tick);
    const Micrometres apart =
        to_micrometres(distance(frame.pose.feet, probe.pose().feet) - Millimetres{2}) -
        frame.shape->radius - probe.body().shape->radius;
    const Slack slack{static_cast<double>(std::max<std::int64_t>(0, apart.count))};
    const Ticks next = std::min(during.to, recording.end_of_slack(observer, tick, slack));
    if (apart.count <= 0 && probe.touches(observer, tick)) add_span({tick, next}, spans);
    tick = next;
  }
}

}  // namespace

void join_spans(std::vector<TickSpan>& spans) {
  std::sort(spans.begin(), spans.end(), [](TickSpan a, TickSpan b) { return a.from < b.from; });
  std::size_t kept = 0;
  for (const TickSpan span : spans) {
    if (kept == 0 || spans[kept - 1].to < span.from) spans[kept++] = span;
    spans[kept - 1].to = std::max(spans[kept - 1].to, span.to);
  }
  spans.resize(kept);
}

std::vector<TickSpan> find_watched(TargetProbe& probe, std::size_t observer) {
  const CastRecording& recording = probe.recording();
  std::vector<TickSpan> spans;
  for (const TickSpan during : recording.observers()[observer].watching) {
    const CompiledArchetype& compiled = *recording.frame(observer, during.from).compiled;
    for (std::size_t sight = 0; sight < compiled.sights.size(); ++sight)
      add_seen(probe, observer, sight, during, spans);
    if (compiled.archetype->touch) add_touched(probe, observer, during, spans);
  }
  join_spans(spans);
  return spans;
}

}  // namespace sightline::inline coverage
