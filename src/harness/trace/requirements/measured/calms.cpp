// `calm_within`: times how long a target is tracked after anybody may last have observed it.
#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/played/cover.hpp"
#include "harness/trace/requirements/measured/measurement.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

// The latest time within the span, and from `from` to `to`, at which it may show an observation.
std::optional<Nanoseconds> last_sign(const Measurement& measurement, const PairHistory& pair,
                                     const PairSpan& span, Nanoseconds from, Nanoseconds to) {
  const Nanoseconds first = std::max(from, span.from);
  const Nanoseconds last = std::min(to, span.to);
  const PlayedScene& scene = measurement.scene;
  const bool is_keen = span.state == State::detected || span.state == State::suspicious;
  // A second noise changes no state, so a log does not show it.
  if (is_keen && span.cause != Cause::sight && !scene.knows_influences()) return last;
  if (span.begins_with(EventKind::touch) && span.event->on) return last;
  if (measurement.reports(Report::sight) ? span.sees : is_keen) {
    for (Nanoseconds time = last; time >= first; time = time - pose_step) {
      if (!is_out_of_sight(scene, pair.observer, pair.target, time))
        return std::min(time + pose_step, last);
    }
  }
  const bool rises = span.begins_with(EventKind::state) && is_keen && span.cause != Cause::told &&
                     span.event->from != State::detected;
  const bool is_sensed = rises || span.begins_with(EventKind::heard) ||
                         span.begins_with(EventKind::damage) || span.begins_with(EventKind::touch);
  return is_sensed && span.from >= from ? std::optional(span.from) : std::nullopt;
}

// By anybody. `from`, if nobody did after it.
Nanoseconds last_observed(const Measurement& measurement, ActorId target, Nanoseconds from,
                          Nanoseconds to) {
  for (const PairHistory& pair : measurement.pairs) {
    if (pair.target != target) continue;
    for (const auto& [kind, report] : {std::pair{Influence::noise, Report::heard},
                                       std::pair{Influence::damage, Report::damage}}) {
      if (measurement.reports(report)) continue;
      const auto last = measurement.scene.last_influence(kind, pair.observer, target, to);
      from = std::max(from, last.value_or(from));
    }
    const std::span<const PairSpan> spans = pair.between(from, to);
    for (auto span = spans.rbegin(); span != spans.rend(); ++span) {
      from = std::max(from, last_sign(measurement, pair, *span, from, to).value_or(from));
    }
  }
  return from;
}

void measure_calm(const Measurement& measurement, const PairHistory& pair, Nanoseconds start,
                  const PairSpan& last) {
  const Nanoseconds allowed = measurement.requirement.time + measurement.scene.precision();
  // One that was told is timed from what its friend observed.
  Nanoseconds observed =
      last_observed(measurement, pair.target, std::max(start - allowed, Nanoseconds{}), start);
  while (observed + allowed < last.to) {
    const Nanoseconds due = observed + allowed;
    const Nanoseconds later = last_observed(measurement, pair.target, observed, due);
    if (later == observed) {
      ++measurement.result.occasions;
      return measurement.add_breach(pair, observed, due,
                                    fmt::format("still {}, {} after anybody last observed it",
                                                pair.between(due, due).back().state_word,
                                                time_text(measurement.requirement.time)));
    }
    observed = later;
  }
  if (&last != &pair.spans.back()) ++measurement.result.occasions;
}

}  // namespace

void measure_calms(const Measurement& measurement, const PairHistory& pair) {
  std::optional<Nanoseconds> start;
  for (std::size_t index = 0; index < pair.spans.size(); ++index) {
    const PairSpan& span = pair.spans[index];
    if (!span.is_tracked()) continue;
    if (!start) start = span.from;
    if (index + 1 < pair.spans.size() && pair.spans[index + 1].is_tracked()) continue;
    measure_calm(measurement, pair, *start, span);
    start.reset();
  }
}

}  // namespace sightline::inline trace
