// `alerts_stay_within`: a trace does not say when an alert was sent, nor always by whom. So this
// takes the least distance at which it can have been.
#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/requirements/measured/measurement.hpp"

namespace sightline::inline trace {
namespace {

constexpr Nanoseconds longest_alert_delay = seconds(10);

struct AlertSource {
  const PairHistory* origin = nullptr;
  Micrometres distance;
};

bool knows_at_first_hand(const PairSpan& span) {
  return span.sees || (span.is_tracked() && span.cause != Cause::told);
}

// Between where the origin stood while it knew and where the receiver stood, then or on receipt.
void find_nearer(const Measurement& measurement, const PairHistory& origin, ActorId receiver,
                 const TraceEvent& event, AlertSource& nearest) {
  const Nanoseconds earliest = event.observed.value_or(event.time - longest_alert_delay);
  for (const PairSpan& span : origin.between(earliest, event.time)) {
    if (event.kind != EventKind::alert && !knows_at_first_hand(span)) continue;
    const Nanoseconds last = std::min(span.to, event.time);
    for (Nanoseconds time = std::max(span.from, earliest); time < last + pose_step;
         time += pose_step) {
      const auto from = measurement.scene.body(origin.observer, std::min(time, last));
      for (const Nanoseconds when : {std::min(time, last), event.time}) {
        const auto to = measurement.scene.body(receiver, when);
        if (!from || !to) continue;
        const Micrometres apart = to_micrometres(distance(from->pose.feet, to->pose.feet));
        if (nearest.origin == nullptr || apart < nearest.distance) nearest = {&origin, apart};
      }
    }
  }
}

}  // namespace

void measure_alerts(const Measurement& measurement, const PairHistory& pair) {
  const bool names_origins = measurement.reports(Report::alert);
  for (const PairSpan& span : pair.spans) {
    const bool is_alert = names_origins
                              ? span.begins_with(EventKind::alert)
                              : span.begins_with(EventKind::state) && span.cause == Cause::told &&
                                    span.is_tracked() && span.state > span.event->from;
    if (!is_alert) continue;
    AlertSource nearest;
    for (const PairHistory& other : measurement.pairs) {
      if (&other == &pair || other.target != pair.target) continue;
      if (names_origins && other.observer_name != span.event->origin) continue;
      find_nearer(measurement, other, pair.observer, *span.event, nearest);
    }
    if (nearest.origin == nullptr || !measurement.binds(nearest.origin->observer)) continue;
    ++measurement.result.occasions;
    if (nearest.distance <= measurement.requirement.reach) continue;
    measurement.add_breach(
        pair, span.from, span.from,
        fmt::format("an alert of {} reached it from {} away", nearest.origin->observer_name,
                    length_text(nearest.distance, measurement.scene.space())));
  }
}

}  // namespace sightline::inline trace
