// `survives_cover`: a game tells late that it no longer sees, so cover is timed from the last
// moment at which the target stood wholly in the open, where the game has been known to see it.
#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/played/cover.hpp"
#include "harness/trace/played/seen_through.hpp"
#include "harness/trace/requirements/measured/measurement.hpp"
#include "runtime/core/text.hpp"
#include "runtime/senses/posed_body.hpp"

namespace sightline::inline trace {
namespace {

// A shorter time in the open may fall between two of the game's looks.
constexpr Nanoseconds sure_glimpse = milliseconds(250);

struct PlaceInView {
  Millimetres distance;
  Millidegrees angle;
};

class LossTimer {
 public:
  LossTimer(const Measurement& measurement, const PairHistory& pair)
      : measurement_(measurement), pair_(pair) {}

  void run() {
    PairSpan before;
    for (const PairSpan& span : pair_.spans) {
      const bool was_detected = before.state == State::detected;
      if (span.sees && !before.sees) seen_since_ = span.from;
      if (before.sees && !span.sees) note_seen(span.from);
      if (span.state == State::detected && !was_detected) {
        detected_ = span.from;
        seen_at_.clear();
        const bool is_seen = span.sees || !measurement_.reports(Report::sight);
        if (span.cause == Cause::sight && is_seen) note_seen(span.from);
      }
      if (was_detected && span.state != State::detected && span.cause != Cause::other) judge(span);
      before = span;
    }
    if (before.state == State::detected && outlasted_cover(before.to))
      ++measurement_.result.occasions;
  }

 private:
  std::optional<PlaceInView> place_at(Nanoseconds time) const {
    const auto observer = measurement_.scene.body(pair_.observer, time);
    const auto target = measurement_.scene.body(pair_.target, time);
    if (!observer || !target) return std::nullopt;
    View view;
    view.follow(observer->pose);
    return PlaceInView{distance(observer->pose.feet, target->pose.feet),
                       angle_between(view.exact(), target->pose.feet - observer->pose.feet)};
  }

  // The game tells of a sighting now. It may be holding on to one of a moment ago, so all that is
  // known is that it sees the best place of that time.
  void note_seen(Nanoseconds now) {
    std::optional<PlaceInView> best;
    const Nanoseconds earliest = std::max(seen_since_, now - usual_sight_grace);
    for (Nanoseconds time = now; time >= earliest; time = time - pose_step) {
      const std::optional<PlaceInView> place = place_at(time);
      if (place && !best) best = place;
      if (place)
        best = {std::min(best->distance, place->distance), std::min(best->angle, place->angle)};
    }
    if (best) seen_at_.push_back(*best);
  }

  bool is_surely_in_view(Nanoseconds time) const {
    const std::optional<PlaceInView> place = place_at(time);
    // Not much nearer either, since a camera is blind at its foot.
    const auto is_as_good = [&](const PlaceInView& seen) {
      return place->distance <= seen.distance + Millimetres{seen.distance.count / 20} &&
             place->distance * 2 >= seen.distance &&
             place->angle <= std::max(seen.angle, Millidegrees{15'000});
    };
    const PlayedScene& scene = measurement_.scene;
    return place && std::ranges::any_of(seen_at_, is_as_good) &&
           (!measurement_.reports(Report::sight) ||
            std::ranges::any_of(pair_.between(time, time), &PairSpan::sees)) &&
           hides_none(scene.blockers(pair_.observer, time), *scene.body(pair_.observer, time),
                      *scene.body(pair_.target, time));
  }

  bool outlasted_cover(Nanoseconds end) const {
    for (Nanoseconds time = detected_; !seen_at_.empty() && time <= end; time += pose_step * 2) {
      if (!is_surely_in_view(time)) return true;
    }
    return false;
  }

  void judge(const PairSpan& loss) {
    const Nanoseconds now = loss.from;
    if (loss.sees) note_seen(now);
    if (seen_at_.empty() || measurement_.was_influenced(Influence::reset, pair_, detected_, now))
      return;
    ++measurement_.result.occasions;
    const Nanoseconds earliest =
        std::max(now - measurement_.requirement.time + measurement_.scene.precision(), detected_);
    for (Nanoseconds time = now; time > earliest; time = time - pose_step) {
      bool is_in_view = true;
      for (Nanoseconds back; is_in_view && back <= sure_glimpse; back += pose_step) {
        is_in_view = is_surely_in_view(std::max(time - back, detected_));
      }
      if (!is_in_view) continue;
      return measurement_.add_breach(pair_, time, now,
                                     time == now
                                         ? fmt::format("{}, though it was in view", loss.state_word)
                                         : fmt::format("{} after at most {} of cover",
                                                       loss.state_word, time_text(now - time)));
    }
  }

  const Measurement& measurement_;
  const PairHistory& pair_;
  Nanoseconds detected_;
  Nanoseconds seen_since_;
  std::vector<PlaceInView> seen_at_;  // Since it was detected.
};

}  // namespace

void measure_losses(const Measurement& measurement, const PairHistory& pair) {
  LossTimer(measurement, pair).run();
}

}  // namespace sightline::inline trace
