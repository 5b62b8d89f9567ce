#include "harness/game/rates/pair_view.hpp"

#include <algorithm>
#include <limits>

#include "harness/trace/played/cover.hpp"
#include "runtime/senses/posed_body.hpp"

namespace sightline::inline game {
namespace {

constexpr Nanoseconds view_step = milliseconds(20);
// Less than these is rounding.
constexpr Millimetres least_step{1};
constexpr Millidegrees least_turn{20};

template <class Test>
bool at_any_step(TimeSpan span, const Test& test) {
  for (Nanoseconds time = std::max(span.from, Nanoseconds{}); time < span.to; time += view_step) {
    if (test(time, time + view_step)) return true;
  }
  return false;
}

template <class Value>
bool sticks_out(Value before, Value now, Value after, Value margin) {
  return now > std::max(before, after) + margin || now + margin < std::min(before, after);
}

// A fan at the far end of the level must not excuse a flicker.
bool moves_near(const Blockers& one, const Blockers& other, Point from, Point to) {
  constexpr double body_reach = 3e6;
  return std::ranges::any_of(one.moved.all(), [&](const MovedObjects::Entry& entry) {
    const MovedObjects::Entry* same = other.moved.find(entry.object);
    return (same == nullptr || same->transform.pose() != entry.transform.pose()) &&
           entry.tight.gap_to(from, to) < body_reach;
  });
}

}  // namespace

PairView::Placement PairView::placement(Nanoseconds time) const {
  const std::optional<PlayedBody> from = scene_.body(observer_, time);
  const std::optional<PlayedBody> to = scene_.body(target_, time);
  if (!from || !to) return {};
  View view;
  view.follow(from->pose);
  const Blockers level = scene_.blockers(observer_, time);
  return {distance(from->pose.feet, to->pose.feet),
          angle_between(view.exact(), to->pose.feet - from->pose.feet),
          level.collision != nullptr &&
              level.blocked(from->eye_point(), raised(to->pose.feet, {to->height.count * 2 / 3}))};
}

int PairView::cover(Nanoseconds time) const {
  const std::optional<PlayedBody> from = scene_.body(observer_, time);
  const std::optional<PlayedBody> to = scene_.body(target_, time);
  if (!from || !to) return std::numeric_limits<int>::max();
  return blocked_lines(scene_.blockers(observer_, time), *from, *to);
}

void PairView::note_seen(Nanoseconds time) {
  const Placement place = placement(time);
  if (!is_known(place)) seen_.push_back(place);
}

// Not much nearer either, since a camera is blind at its foot.
bool PairView::is_known(const Placement& place) const {
  return std::ranges::any_of(seen_, [&](const Placement& seen) {
    return place.distance <= seen.distance && place.distance * 2 >= seen.distance &&
           place.angle <= std::max(seen.angle, Millidegrees{10'000});
  });
}

bool PairView::is_still(TimeSpan span) const {
  const auto pose_of = [&](ActorId actor, Nanoseconds time) {
    const std::optional<PlayedBody> body = scene_.body(actor, time);
    return body ? std::optional(std::pair(body->pose, body->eye)) : std::nullopt;
  };
  return !at_any_step(span, [&](Nanoseconds now, Nanoseconds next) {
    const auto from = pose_of(observer_, now);
    const auto to = pose_of(target_, now);
    if (from != pose_of(observer_, next) || to != pose_of(target_, next)) return true;
    const Blockers before = scene_.blockers(observer_, now);
    const Blockers after = scene_.blockers(observer_, next);
    return before.passable != after.passable ||
           (from && to &&
            (moves_near(before, after, from->first.feet, to->first.feet) ||
             moves_near(after, before, from->first.feet, to->first.feet)));
  });
}

bool PairView::is_partly_hidden(Nanoseconds time) const {
  return cover(time) > 0 && !is_out_of_sight(scene_, observer_, target_, time);
}

bool PairView::may_leave(TimeSpan span) const {
  return at_any_step(span, [&](Nanoseconds now, Nanoseconds next) {
    const Placement from = placement(now);
    const Placement to = placement(next);
    const bool nears_the_foot = to.distance < Millimetres{4000} && to.distance < from.distance;
    const bool worsens = to.distance > from.distance + least_step ||
                         to.angle > from.angle + least_turn || nears_the_foot;
    return (worsens && !is_known(to)) || cover(next) > cover(now);
  });
}

bool PairView::may_enter(TimeSpan span) const {
  return at_any_step(span, [&](Nanoseconds now, Nanoseconds next) {
    const Placement from = placement(now);
    const Placement to = placement(next);
    const bool leaves_the_foot = from.distance < Millimetres{4000} && to.distance > from.distance;
    const bool improves = to.distance + least_step < from.distance ||
                          to.angle + least_turn < from.angle || leaves_the_foot;
    return cover(next) < cover(now) ||
           (improves && !is_out_of_sight(scene_, observer_, target_, next));
  });
}

std::int64_t PairView::crossings(TimeSpan span) const {
  for (; searched_ < span.to; searched_ += view_step) {
    const Placement place = placement(searched_);
    const bool was_in_view = crossings_.size() % 2 == 1;
    if ((!place.is_blocked && is_known(place)) != was_in_view) crossings_.push_back(searched_);
  }
  return std::ranges::upper_bound(crossings_, span.to) -
         std::ranges::lower_bound(crossings_, std::min(span.from, span.to));
}

bool PairView::has_brief_change(TimeSpan span,
                                const std::function<Nanoseconds(Nanoseconds)>& brief) const {
  return at_any_step(span, [&](Nanoseconds time, Nanoseconds /*next*/) {
    const Nanoseconds reach = brief(time);
    const Placement before = placement(std::max(time - reach, Nanoseconds{}));
    const Placement now = placement(time);
    const Placement after = placement(time + reach);
    if (before.is_blocked == after.is_blocked && now.is_blocked != after.is_blocked) return true;
    return !now.is_blocked &&
           (sticks_out(before.angle, now.angle, after.angle, Millidegrees{10'000}) ||
            sticks_out(before.distance, now.distance, after.distance, Millimetres{500}));
  });
}

}  // namespace sightline::inline game
