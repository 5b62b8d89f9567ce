#include "harness/trace/played/pair_history.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <set>
#include <utility>

#include "runtime/core/text.hpp"

namespace sightline::inline trace {

Cause cause_of(const TraceEvent& event) {
  const std::string text = lower_case(event.cause);
  const auto mentions = [&](std::initializer_list<std::string_view> stems) {
    return std::ranges::any_of(
        stems, [&](std::string_view stem) { return text.find(stem) != std::string::npos; });
  };
  if (text.empty() || text == "sight") return Cause::sight;
  if (mentions({"told", "alert", "ally", "radio", "shout"})) return Cause::told;
  return mentions({"noise", "hear", "sound"}) ? Cause::noise : Cause::other;
}

std::span<const PairSpan> PairHistory::between(Nanoseconds from, Nanoseconds to) const {
  const auto first = std::ranges::lower_bound(spans, from, {}, &PairSpan::to);
  return {first, std::ranges::upper_bound(first, spans.end(), to, {}, &PairSpan::from)};
}

std::vector<PairHistory> pair_histories(const GameTrace& game, const PlayedScene& scene) {
  std::map<std::pair<std::string_view, std::string_view>, std::vector<const TraceEvent*>> by_pair;
  for (const TraceEvent& event : game.trace.events) {
    if (event.kind != EventKind::primary) by_pair[{event.observer, event.target}].push_back(&event);
  }
  std::vector<PairHistory> histories;
  for (const auto& [names, events] : by_pair) {
    const std::optional<ActorId> observer = scene.find_actor(names.first);
    const std::optional<ActorId> target = scene.find_actor(names.second);
    if (!observer || !target) continue;
    PairHistory history{std::string(names.first), std::string(names.second), *observer, *target};
    PairSpan span;
    std::set<std::string_view> sights;
    for (const TraceEvent* event : events) {
      span.to = event->time;
      history.spans.push_back(span);
      span.from = event->time;
      span.event = event;
      if (event->kind == EventKind::sight) {
        sights.erase(event->sight);
        if (event->on && cause_of(*event) == Cause::sight) sights.insert(event->sight);
        span.sees = !sights.empty();
      } else if (event->kind == EventKind::state) {
        span.state = event->to;
        span.cause = cause_of(*event);
        span.state_word = event->own_word.empty() ? word(event->to) : event->own_word;
      }
    }
    span.to = std::max(span.from, game.trace.end);
    history.spans.push_back(span);
    histories.push_back(std::move(history));
  }
  return histories;
}

}  // namespace sightline::inline trace
