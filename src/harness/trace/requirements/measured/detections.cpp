// `never_detects_under`: adds up the time for which the game showed that it sensed the target.
#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/played/cover.hpp"
#include "harness/trace/requirements/measured/measurement.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

// A game may keep a meter that its states do not show. It is taken to be empty after this long.
constexpr Nanoseconds longest_hidden_meter = seconds(30);
// A stimulus takes effect on the next frame or think.
constexpr Nanoseconds stimulus_delay = seconds(1);

struct Warning {
  Nanoseconds since;
  Nanoseconds last;    // When the target was last sensed.
  Nanoseconds length;  // Without the breaks.
  bool has_noise = false;
  bool is_excepted = false;
  bool reacquires = false;
};

class DetectionTimer {
 public:
  DetectionTimer(const Measurement& measurement, const PairHistory& pair)
      : measurement_(measurement),
        pair_(pair),
        uses_lost_(std::ranges::any_of(
            pair.spans, [](const PairSpan& span) { return span.state == State::lost; })) {}

  void run() {
    State before = State::unknown;
    for (const PairSpan& span : pair_.spans) {
      if (before != State::detected || span.state != State::detected) follow(span, before);
      if (span.state == State::detected) {
        warning_.reset();
        last_detected_ = span.to;
      }
      before = span.state;
    }
  }

 private:
  void follow(const PairSpan& span, State before) {
    const bool is_heard = span.begins_with(EventKind::heard);
    const bool is_hit = span.begins_with(EventKind::damage) || span.begins_with(EventKind::touch);
    const bool detects = span.state == State::detected;
    if (!span.sees && span.state != State::suspicious && !is_heard && !is_hit && !detects) return;
    if (warning_ && span.from - warning_->last > longest_hidden_meter) warning_.reset();
    if (!warning_) warning_ = Warning{.since = span.from, .reacquires = reacquires(span, before)};

    const Cause cause = span.begins_with(EventKind::state) ? span.cause : Cause::sight;
    warning_->has_noise |= is_heard || cause == Cause::noise;
    warning_->is_excepted |= is_hit || (detects && cause > Cause::noise);
    if (detects) return judge(span.from);
    const bool lasts = span.sees || span.state == State::suspicious;
    warning_->last = lasts ? span.to : span.from;
    warning_->length += warning_->last - span.from;
  }

  // A game without a `lost` state reacquires from whichever it falls back to.
  bool reacquires(const PairSpan& span, State before) const {
    return before >= State::lost ||
           (!uses_lost_ && last_detected_ && span.from - *last_detected_ <= longest_hidden_meter);
  }

  void judge(Nanoseconds now) {
    Warning& warning = *warning_;
    const Requirement& requirement = measurement_.requirement;
    const auto was = [&](Influence kind) {
      return measurement_.was_influenced(kind, pair_, warning.since - stimulus_delay, now);
    };
    warning.has_noise |= !measurement_.reports(Report::heard) && was(Influence::noise);
    warning.is_excepted |= warning.reacquires && !requirement.scope.reacquisition;
    // Where a noise was made is not known, and its meter shows in no event.
    const bool noise_counts = requirement.scope.noise && !requirement.scope.beyond;
    if (warning.is_excepted || was(Influence::damage) || (warning.has_noise && !noise_counts))
      return;
    if (warning.has_noise) warning.length = now - warning.since;

    const bool gave_no_sign = warning.length.count == 0 && !measurement_.reports(Report::sight);
    if (gave_no_sign) {
      const std::optional<Nanoseconds> hidden = last_hidden(now);
      if (!hidden || warning.has_noise || was_in_the_open_before(*hidden)) return;
      warning.since = *hidden;
      warning.length = now - *hidden;
    }
    if (comes_near(warning.since, now)) return;
    ++measurement_.result.occasions;
    if (warning.length + measurement_.scene.precision() >= requirement.time) return;
    measurement_.add_breach(
        pair_, warning.since, now,
        fmt::format("detected {} after it {}{}", time_text(warning.length),
                    gave_no_sign ? "could first be seen" : "was first sensed",
                    warning.reacquires ? " again; 'except: reacquisition' allows that" : ""));
  }

  bool is_hidden(Nanoseconds time) const {
    return time.count <= 0 ||
           is_out_of_sight(measurement_.scene, pair_.observer, pair_.target, time);
  }

  // Nothing if that was so long ago that the target may have been outside the view since.
  std::optional<Nanoseconds> last_hidden(Nanoseconds now) const {
    const Nanoseconds earliest = now - measurement_.requirement.time - seconds(5);
    for (Nanoseconds time = now; time >= earliest; time = time - pose_step) {
      if (is_hidden(time)) return std::max(time, Nanoseconds{});
    }
    return std::nullopt;
  }

  bool was_in_the_open_before(Nanoseconds hidden) const {
    const Nanoseconds earliest =
        std::max(hidden - longest_hidden_meter, last_detected_.value_or(Nanoseconds{}));
    for (Nanoseconds time = hidden; time > earliest; time = time - pose_step * 4) {
      if (!is_hidden(time)) return true;
    }
    return false;
  }

  bool comes_near(Nanoseconds from, Nanoseconds to) const {
    const std::optional<Micrometres>& beyond = measurement_.requirement.scope.beyond;
    for (Nanoseconds time = from; beyond && time < to + pose_step; time += pose_step) {
      const auto observer = measurement_.scene.body(pair_.observer, std::min(time, to));
      const auto target = measurement_.scene.body(pair_.target, std::min(time, to));
      if (!observer || !target) continue;
      const Point eye = observer->eye_point();
      Point nearest = target->pose.feet;
      nearest.y = std::clamp(eye.y, nearest.y, nearest.y + target->height.count);
      if (within(eye, nearest, *beyond) || within(observer->pose.feet, target->pose.feet, *beyond))
        return true;
    }
    return false;
  }

  const Measurement& measurement_;
  const PairHistory& pair_;
  bool uses_lost_;
  std::optional<Warning> warning_;
  std::optional<Nanoseconds> last_detected_;
};

}  // namespace

void measure_detections(const Measurement& measurement, const PairHistory& pair) {
  DetectionTimer(measurement, pair).run();
}

}  // namespace sightline::inline trace
