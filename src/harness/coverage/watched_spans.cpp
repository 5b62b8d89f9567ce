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
              Micrometres radius, SightVerdicts& verdicts) {
  const CastRecording& recording = probe.recording();
  const Sight& compiled = recording.frame(observer, during.from).compiled->sights[sight];
  const SampleClock clock = recording.observers()[observer].clock;
  const auto next_sample = [&](Ticks tick) {
    if (tick >= during.to) return during.to;
    const Ticks age = clock.age(compiled, tick);
    return age.count == 0 ? tick : std::min(during.to, tick + compiled.interval - age);
  };
  for (Ticks tick = next_sample(during.from); tick < during.to;) {
    const SightResult result = probe.sample(observer, sight, tick);
    const SightVerdict& verdict = result.verdict;
    const auto reach = static_cast<double>(radius.count);
    const bool is_settled = radius.count == 0 || verdict.slack.travel > reach;
    const Slack slack = is_settled ? verdict.slack : Slack{reach, verdict.slack.turn};
    const Ticks next = next_sample(recording.end_of_slack(observer, tick, slack));
    if (!is_settled) {
      std::vector<SightVerdicts::Unsettled>& open = verdicts.unsettled;
      if (open.empty() || open.back().sight != sight || open.back().during.to != tick ||
          open.back().during.from < during.from) {
        open.push_back({sight, {tick}});
      }
      open.back().during.to = next;
    } else if (verdict.sees) {
      verdicts.seen[sight].push_back(
          {{tick, next},
           verdict.point,
           radius.count == 0 ? std::optional(result.gain) : std::nullopt});
    }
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

SightVerdicts share_verdicts(TargetProbe& probe, std::size_t observer, Micrometres radius) {
  const CastRecording& recording = probe.recording();
  SightVerdicts verdicts;
  for (const TickSpan during : recording.observers()[observer].watching) {
    const std::size_t sights = recording.frame(observer, during.from).compiled->sights.size();
    verdicts.seen.resize(std::max(verdicts.seen.size(), sights));
    for (std::size_t sight = 0; sight < sights; ++sight)
      add_seen(probe, observer, sight, during, radius, verdicts);
  }
  return verdicts;
}

SightVerdicts settle_verdicts(TargetProbe& probe, std::size_t observer,
                              const SightVerdicts* shared) {
  if (shared == nullptr) return share_verdicts(probe, observer, {});
  SightVerdicts own{shared->seen};
  for (const auto& [sight, during] : shared->unsettled)
    add_seen(probe, observer, sight, during, {}, own);
  for (std::size_t sight = 0; sight < own.seen.size(); ++sight) {
    std::vector<SightVerdicts::Seen>& seen = own.seen[sight];
    std::inplace_merge(seen.begin(), seen.begin() + std::ssize(shared->seen[sight]), seen.end(),
                       [](const auto& a, const auto& b) { return a.during.from < b.during.from; });
  }
  return own;
}

std::vector<TickSpan> watched_spans(const TargetProbe& probe, std::size_t observer,
                                    const SightVerdicts& settled) {
  const CastRecording& recording = probe.recording();
  std::vector<TickSpan> spans;
  for (const std::vector<SightVerdicts::Seen>& of_sight : settled.seen) {
    for (const SightVerdicts::Seen& seen : of_sight) add_span(seen.during, spans);
  }
  for (const TickSpan during : recording.observers()[observer].watching) {
    if (recording.frame(observer, during.from).compiled->archetype->touch)
      add_touched(probe, observer, during, spans);
  }
  join_spans(spans);
  return spans;
}

std::vector<TickSpan> find_watched(TargetProbe& probe, std::size_t observer) {
  return watched_spans(probe, observer, settle_verdicts(probe, observer, nullptr));
}

}  // namespace sightline::inline coverage
