#include "harness/trace/headlines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "harness/trace/phrases.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

bool is_same_moment(const Difference& difference) {
  return difference.is_matched() && difference.shift().count == 0;
}

// A tick reads poses, then senses, then changes states, and then decides.
int stage_in_tick(const TraceEvent& event) {
  if (event.behavior) return event.behavior->kind == BehaviorKind::pose ? 0 : 4;
  if (event.kind == EventKind::primary) return 3;
  return event.kind == EventKind::state ? 2 : 1;
}

constexpr int unnoticeable = 6;

// Less is more noticeable.
int notice_rank(const Difference& difference) {
  const TraceEvent& event = difference.event();
  if (is_same_moment(difference)) return unnoticeable;
  const int shifted = difference.is_matched() ? 1 : 0;
  if (event.behavior) {
    const BehaviorKind kind = event.behavior->kind;
    return kind == BehaviorKind::mode || kind == BehaviorKind::hit ? 4 + shifted : unnoticeable;
  }
  if (event.kind != EventKind::state) return unnoticeable;
  return (event.to == State::detected ? 0 : 2) + shifted;
}

// It ends the sentence "runs in which ...".
std::string kind_of_difference(const Difference& difference) {
  const TraceEvent& event = difference.event();
  if (event.behavior) {
    const BehaviorKind kind = event.behavior->kind;
    return kind == BehaviorKind::pose || kind == BehaviorKind::travel ? "NPCs move otherwise"
                                                                      : "NPCs act otherwise";
  }
  if (event.kind == EventKind::primary) return "primary targets differ";
  if (is_same_moment(difference)) return "an event first differs only in its figures";
  const bool is_sooner = difference.before == nullptr || difference.shift().count < 0;
  const auto amount = [&](bool is_start) { return is_sooner == is_start ? "more" : "less"; };
  switch (event.kind) {
    case EventKind::sight:
      return fmt::format("NPCs see {}", amount(event.on));
    case EventKind::heard:
      return fmt::format("NPCs hear {}", amount(true));
    case EventKind::alert:
    case EventKind::alert_expired:
      return fmt::format("NPCs are alerted {}", amount(event.kind == EventKind::alert));
    case EventKind::state:
      if (event.to == State::suspicious || event.to == State::detected)
        return is_sooner ? "NPCs notice sooner" : "NPCs notice later";
      return is_sooner ? "NPCs give up sooner" : "NPCs give up later";
    default:
      return "touch or damage differs";
  }
}

Headline headline_of_difference(const Difference& difference, Space space) {
  const TraceEvent& event = difference.event();
  std::string text = describe(difference, space);
  if (is_same_moment(difference) && stage_in_tick(event) == 0) {
    text = fmt::format("{} stands otherwise from {}: {}", event.observer, time_text(event.time),
                       changed_particulars(event, *difference.after, space));
  } else if (!difference.is_matched()) {
    text = fmt::format("{} at {}", headline(event), time_text(event.time));
    const std::string_view link = difference.before == nullptr ? "now " : "no longer ";
    text.insert(event.observer.empty() ? 0 : event.observer.size() + 1, link);
  }
  return {difference.first().time, text, kind_of_difference(difference), true};
}

// A new state in between leaves a detection missing and a later one extra. To a reader it has
// moved.
std::vector<Difference> with_moved_states_matched(std::vector<Difference> differences) {
  using Key = std::tuple<std::string_view, std::string_view, State>;
  std::map<Key, std::array<std::vector<Difference*>, 2>> lone;
  for (Difference& one : differences) {
    const TraceEvent& event = one.event();
    if (one.is_matched() || event.behavior || event.kind != EventKind::state) continue;
    lone[{event.observer, event.target, event.to}][one.before == nullptr ? 1 : 0].push_back(&one);
  }
  for (const auto& [key, sides] : lone) {
    for (std::size_t index = 0; index < std::min(sides[0].size(), sides[1].size()); ++index) {
      if (sides[0][index]->before->time == sides[1][index]->after->time) continue;
      sides[0][index]->after = std::exchange(sides[1][index]->after, nullptr);
    }
  }
  std::erase_if(differences, [](const Difference& one) {
    return one.before == nullptr && one.after == nullptr;
  });
  return differences;
}

}  // namespace

std::vector<Headline> headlines_of(const std::vector<Difference>& all, Space space) {
  if (all.empty()) return {};
  const std::vector<Difference> differences = with_moved_states_matched(all);
  const auto cause = std::ranges::min_element(differences, {}, [](const Difference& one) {
    return std::tuple(one.first().time, stage_in_tick(one.event()), is_same_moment(one));
  });
  const auto effect = std::ranges::min_element(differences, {}, [](const Difference& one) {
    return std::pair(notice_rank(one), one.first().time);
  });
  std::vector<Headline> headlines{headline_of_difference(*cause, space)};
  if (effect != cause && notice_rank(*effect) != unnoticeable)
    headlines.push_back(headline_of_difference(*effect, space));
  return headlines;
}

}  // namespace sightline::inline trace
