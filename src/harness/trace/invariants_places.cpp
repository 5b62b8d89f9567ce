// What a last known position must rest on.
#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/invariants_pair.hpp"
#include "runtime/behavior/script.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

// With `poses: frame`, a tick reads the poses of a frame that is at most this much later.
constexpr Nanoseconds longest_game_frame = seconds(1);
// Traces round to the millimetre, a game perhaps the other way; its floats step by 8 mm at 100 km.
constexpr std::int64_t exact_margin = 2 * thousand;
constexpr std::int64_t game_margin = 20 * thousand;

using Path = std::vector<Keyframe<Point>>;

Path::const_iterator first_after(const Path& path, Nanoseconds time) {
  return std::partition_point(path.begin(), path.end(),
                              [&](const auto& keyframe) { return keyframe.time <= time; });
}

Point feet_at(const Path& path, Nanoseconds time) {
  const auto next = first_after(path, time);
  if (next == path.begin()) return next->value;
  const auto last = next - 1;
  if (next == path.end() || next->jump) return last->value;
  const auto part = [&](std::int64_t whole) {
    return static_cast<std::int64_t>(Int128{whole} * (time - last->time).count /
                                     (next->time - last->time).count);
  };
  const Point step = next->value - last->value;
  return last->value + Point{part(step.x), part(step.y), part(step.z)};
}

// Whether a point lies in the box round a stretch of the path.
bool is_near_path(Point point, const Path& path, Nanoseconds from, Nanoseconds to,
                  std::int64_t margin) {
  std::vector<Point> corners{feet_at(path, from), feet_at(path, to)};
  for (auto key = first_after(path, from); key != path.end() && key->time <= to; ++key) {
    corners.push_back(key->value);
  }
  const auto axes = {&Point::x, &Point::y, &Point::z};
  return std::all_of(axes.begin(), axes.end(), [&](auto axis) {
    const auto [low, high] = std::minmax_element(
        corners.begin(), corners.end(), [&](Point a, Point b) { return a.*axis < b.*axis; });
    return point.*axis >= (*low).*axis - margin && point.*axis <= (*high).*axis + margin;
  });
}

}  // namespace

void PairAudit::check_last_known(const TraceEvent& event) {
  const auto senses = {Sense::damage, Sense::touch, Sense::sight, Sense::hearing, Sense::alert};
  const auto backs = [&](Sense sense) {
    return event.sense.value_or(sense) == sense && backs_last_known(sense, event);
  };
  if (event.observed.value_or(event.time) <= event.time + slack_ &&
      std::any_of(senses.begin(), senses.end(), backs)) {
    return;
  }
  std::string claim = point_text(*event.at, context_.scenario.space);
  if (event.sense) claim += fmt::format(" by {}", word(*event.sense));
  if (event.observed) claim += " at " + time_text(*event.observed);
  violate(Invariant::last_known, event.time,
          fmt::format("the last known position is {}, but no evidence put it there", claim));
}

bool PairAudit::backs_last_known(Sense sense, const TraceEvent& event) const {
  const std::optional<Nanoseconds>& observed = event.observed;
  const auto is_there = [&](Point at) {
    return within(at, *event.at, {is_exact_ ? 2 * exact_margin : game_margin});
  };
  if (sense == Sense::alert && is_reported(sense)) {
    return alert_ && is_there(alert_->at.value_or(*event.at)) &&
           (!observed || !alert_->observed ||
            covers({*alert_->observed, *alert_->observed}, *observed));
  }
  if ((observed || !is_reported(sense)) && !may_sense(sense, observed.value_or(event.time))) {
    return false;
  }
  if (sense == Sense::alert) return true;
  if (sense == Sense::hearing) {
    return !is_reported(sense) || std::any_of(noises_.begin(), noises_.end(), is_there);
  }
  if (observed) return stood_near(sense, *event.at, *observed, *observed);
  if (!is_reported(sense)) return stood_near(sense, *event.at, {}, event.time);
  const Spell& spell = spell_of(sense);
  const Nanoseconds end = std::min(spell.to, event.time);
  return spell.from != long_ago && stood_near(sense, *event.at, end - interval_of(""), end);
}

void PairAudit::check_observation(const TraceEvent& alert, const PairAudit* origin) {
  const Nanoseconds observed = alert.observed.value_or(Nanoseconds{});
  if (origin == nullptr || !origin->may_have_sensed_since(observed)) {
    violate(Invariant::last_known, alert.time,
            fmt::format("an alert comes from '{}', who has sensed nothing since before {}",
                        alert.origin, time_text(alert.observed.value_or(alert.time))));
  } else if (alert.observed && alert.at && alert.sense && alert.sense != Sense::hearing &&
             !origin->stood_near(*alert.sense, *alert.at, observed, observed)) {
    violate(Invariant::last_known, alert.time,
            fmt::format("an alert puts it at {}, which is not where it stood at {}",
                        point_text(*alert.at, context_.scenario.space), time_text(observed)));
  }
}

bool PairAudit::stood_near(Sense sense, Point at, Nanoseconds from, Nanoseconds to) const {
  return actor_stood_near(target_, at, from, to) ||
         (sense == Sense::damage && may_be_hurt_unseen() &&
          actor_stood_near(observer_, at, from, to));
}

bool PairAudit::actor_stood_near(ActorId actor, Point at, Nanoseconds from, Nanoseconds to) const {
  const Scenario& scenario = context_.scenario;
  // The scenario has no path for an actor that moves by itself.
  if (scenario.behavior && !scenario.behavior->agents[actor].scripted &&
      scenario.actors[actor].spec.archetype && scenario.archetype_of(actor).behavior) {
    return true;
  }
  const Nanoseconds lag =
      scenario.loop.poses == PoseMode::frame ? longest_game_frame : Nanoseconds{};
  return is_near_path(at, scenario.actors[actor].motion.position, from - slack_, to + slack_ + lag,
                      is_exact_ ? exact_margin : game_margin);
}

}  // namespace sightline::inline trace
