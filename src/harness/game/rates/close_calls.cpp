#include "harness/game/rates/close_calls.hpp"

#include <algorithm>

#include "harness/trace/played/pair_history.hpp"

namespace sightline::inline game {
namespace {

// A game may go on telling of a sighting for this long, so that it does not flicker.
constexpr Nanoseconds longest_hold = seconds(1);

bool is_rise(const TraceEvent& event) {
  if (event.kind != EventKind::state) return event.on;
  return event.to == State::detected || (event.to == State::suspicious && event.from < event.to);
}

// From when the game may last have looked, to when the other play should have followed.
TimeSpan window_of(const LoneEvent& lone) {
  const Nanoseconds time = lone.event.time;
  return {time - lone.period - lone.own.longest_frames(1, time, time), time + lone.allowed};
}

template <class Test>
bool has_event(const PlayedRate& play, TimeSpan span, const Test& test) {
  const std::vector<TraceEvent>& events = play.trace().events;
  const auto first = std::ranges::lower_bound(events, span.from, {}, &TraceEvent::time);
  return std::any_of(
      first, std::ranges::upper_bound(first, events.end(), span.to, {}, &TraceEvent::time), test);
}

bool has_flip(const PlayedRate& play, const TraceEvent& about, TimeSpan span, bool on) {
  return has_event(play, span, [&](const TraceEvent& one) {
    return one.kind == EventKind::sight && one.on == on && one.observer == about.observer &&
           one.target == about.target;
  });
}

}  // namespace

CloseCalls::CloseCalls(const Scenario& scenario, std::span<const PlayedRate> plays)
    : scenario_(scenario), scene_(scenario) {
  for (const PlayedRate& play : plays) {
    const EventKind sign = play.reports(Report::sight) ? EventKind::sight : EventKind::state;
    for (const TraceEvent& event : play.trace().events) {
      if (event.kind == sign && is_rise(event) && cause_of(event) == Cause::sight)
        view_of(event).note_seen(event.time);
    }
  }
}

PairView& CloseCalls::view_of(const TraceEvent& event) {
  return views_
      .try_emplace({event.observer, event.target}, scene_, *scenario_.find_actor(event.observer),
                   *scenario_.find_actor(event.target))
      .first->second;
}

const PairView& CloseCalls::view(const TraceEvent& event) {
  return view_of(event);
}

bool CloseCalls::explain(const LoneEvent& lone) {
  const TraceEvent& event = lone.event;
  const PairView& view = view_of(event);
  const TimeSpan around{event.time - lone.allowed, event.time + lone.allowed};
  if (event.kind != EventKind::sight && event.kind != EventKind::state)
    return !view.is_still(around) || races_another_pair(lone);

  // In a still scene, what flickers at one rate only is at fault, unless it samples at random.
  const bool is_blip = lone.reversed && *lone.reversed <= lone.allowed;
  const TimeSpan lately{around.from - longest_hold, around.to};
  if (is_blip && (!view.is_still(lately) || view.is_partly_hidden(event.time) ||
                  has_flip(lone.other, event, lately, false))) {
    return true;
  }
  const auto brief = [&](Nanoseconds time) {
    return lone.period + std::max(lone.own.longest_frames(1, time, time),
                                  lone.other.longest_frames(1, time, time));
  };
  return races_the_view(lone, view) || races_a_stimulus(lone, view) || races_another_pair(lone) ||
         view.has_brief_change({lone.since, around.to}, brief);
}

// The target left, or came back, just as the event was due.
bool CloseCalls::races_the_view(const LoneEvent& lone, const PairView& view) const {
  const TraceEvent& event = lone.event;
  const TimeSpan window = window_of(lone);
  const bool hides_in_unknown_ways = !scenario_.scene.empty() || !scenario_.volumes.empty();
  const auto races = [&](bool rises) {
    const auto may_turn = [&] {
      if (hides_in_unknown_ways && !lone.late && !view.is_still(window)) return true;
      return rises ? view.may_leave(window) : view.may_enter(window);
    };
    if (event.kind == EventKind::sight || !lone.own.reports(Report::sight)) return may_turn();
    const auto flips = [&](TimeSpan span) {
      return has_flip(lone.own, event, span, !rises) || has_flip(lone.other, event, span, !rises);
    };
    return flips(window) || (flips({window.from, window.to + longest_hold}) && may_turn());
  };
  // Which of two words for one state is the keener is not known.
  if (event.kind == EventKind::state && event.from == event.to) return races(true) || races(false);
  return races(is_rise(event));
}

bool CloseCalls::races_a_stimulus(const LoneEvent& lone, const PairView& view) const {
  const TimeSpan window = window_of(lone);
  const auto last = [&](Influence kind, Nanoseconds time) {
    return scene_.last_influence(kind, view.observer(), view.target(), time);
  };
  const auto is_in_window = [&](Nanoseconds time) {
    return window.from <= time && time <= window.to;
  };
  if (std::ranges::any_of(scenario_.cues, is_in_window, &Cue::time)) return true;
  if (last(Influence::reset, window.to) >= window.from) return true;
  if (lone.event.kind != EventKind::state) return false;
  if (!is_rise(lone.event) && (last(Influence::noise, window.to) >= window.from ||
                               last(Influence::damage, window.to) >= window.from)) {
    return true;
  }
  // A noise made on the move may fall on either side of the edge of hearing, and then the next or
  // the last one counts in its place.
  const std::optional<Nanoseconds> noise = last(Influence::noise, lone.event.time);
  if (lone.own.reports(Report::heard) || !noise || *noise < lone.since - lone.allowed) return false;
  const std::optional<Nanoseconds> earlier = last(Influence::noise, *noise - Nanoseconds{1});
  if (lone.late && earlier && *lone.late > lone.allowed + *noise - *earlier) return false;
  return !view.is_still({earlier ? lone.since - lone.allowed : *noise, *noise + lone.allowed});
}

// An NPC that holds one enemy takes whichever it sees first, and word reaches whoever is near.
bool CloseCalls::races_another_pair(const LoneEvent& lone) const {
  const TraceEvent& event = lone.event;
  const TimeSpan around{event.time - lone.allowed, event.time + lone.allowed};
  const auto takes_another = [&](const TraceEvent& one) {
    return one.observer == event.observer && one.target != event.target;
  };
  const auto may_tell = [&](const TraceEvent& one) {
    return one.observer != event.observer && one.target == event.target && is_rise(one) &&
           (!is_rise(event) || !PairView(scene_, *scenario_.find_actor(one.observer),
                                         *scenario_.find_actor(event.observer))
                                    .is_still(around));
  };
  return has_event(lone.other, around, takes_another) ||
         (event.kind != EventKind::sight &&
          (has_event(lone.own, around, may_tell) || has_event(lone.other, around, may_tell)));
}

}  // namespace sightline::inline game
