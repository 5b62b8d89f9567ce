#include "harness/difference.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <span>
#include <tuple>

#include "harness/phrases.hpp"

namespace sightline {
namespace {

using Events = std::span<const TraceEvent* const>;

// The events of one kind about one pair, or one sight of it, in each of the two traces.
using StoryKey = std::tuple<std::string_view, std::string_view, EventKind, std::string_view>;
using Stories = std::map<StoryKey, std::array<std::vector<const TraceEvent*>, 2>>;

Stories split(const Trace& before, const Trace& after, const Allowance& allowance) {
  const bool states_only = std::min(before.detail, after.detail) == Detail::states;
  Stories stories;
  for (const std::size_t side : {0, 1}) {
    for (const TraceEvent& event : (side == 0 ? before : after).events) {
      if ((states_only && event.kind != EventKind::state) || !allowance(event)) continue;
      const std::string_view target =
          event.kind == EventKind::primary ? std::string_view() : event.target;
      stories[{event.observer, target, event.kind, event.sight}][side].push_back(&event);
    }
  }
  return stories;
}

bool alike(const TraceEvent& a, const TraceEvent& b) {
  return a.on == b.on && a.to == b.to && a.target == b.target;
}

Nanoseconds gap(const TraceEvent& a, const TraceEvent& b) {
  return {std::abs((a.time - b.time).count)};
}

// Whether the longer story's first event is an extra one, since a later one fits `other` better.
bool has_closer_match(Events longer, const TraceEvent& other) {
  const auto next = std::find_if(longer.begin() + 1, longer.end(),
                                 [&](const TraceEvent* event) { return alike(*event, other); });
  return next != longer.end() && gap(**next, other) < gap(*longer.front(), other);
}

bool fronts_match(Events before, Events after, const Allowance& allowance) {
  if (before.empty() || after.empty() || !alike(*before.front(), *after.front())) return false;
  if (gap(*before.front(), *after.front()) <= *allowance(*before.front())) return true;
  if (before.size() > after.size()) return !has_closer_match(before, *after.front());
  return before.size() == after.size() || !has_closer_match(after, *before.front());
}

const TraceEvent* take(Events& events) {
  const TraceEvent* first = events.front();
  events = events.subspan(1);
  return first;
}

// Lines the two traces up, and keeps the matches and leftovers that `differs` picks.
template <class Differs>
std::vector<Difference> line_up(const Trace& before, const Trace& after, const Allowance& allowance,
                                const Differs& differs) {
  std::vector<Difference> differences;
  for (const auto& [key, sides] : split(before, after, allowance)) {
    Events left = sides[0];
    Events right = sides[1];
    while (!left.empty() || !right.empty()) {
      Difference next;
      if (fronts_match(left, right, allowance)) {
        next = {take(left), take(right)};
      } else if (right.empty() || (!left.empty() && left.front()->time <= right.front()->time)) {
        next.before = take(left);
      } else {
        next.after = take(right);
      }
      if (differs(next)) differences.push_back(next);
    }
  }
  std::stable_sort(
      differences.begin(), differences.end(),
      [](const Difference& a, const Difference& b) { return a.first().time < b.first().time; });
  return differences;
}

}  // namespace

std::vector<Difference> exact_differences(const Trace& before, const Trace& after) {
  return line_up(
      before, after, [](const TraceEvent&) { return Nanoseconds{}; },
      [](const Difference& pair) {
        return !pair.is_matched() || pair.shift().count != 0 ||
               !changed_particulars(*pair.before, *pair.after).empty();
      });
}

std::vector<Difference> drift_beyond(const Trace& before, const Trace& after,
                                     const Allowance& allowance) {
  return line_up(before, after, allowance, [&](const Difference& pair) {
    const Nanoseconds allowed = *allowance(pair.event());
    if (pair.is_matched()) return gap(*pair.before, *pair.after) > allowed;
    const Nanoseconds other_end = pair.before != nullptr ? after.end : before.end;
    // With nothing allowed, nothing can have moved.
    return allowed.count == 0 || other_end - pair.event().time > allowed;
  });
}

std::vector<Difference> line_up_all(const Trace& before, const Trace& after,
                                    const Allowance& allowance) {
  return line_up(before, after, allowance, [](const Difference& /*pair*/) { return true; });
}

}  // namespace sightline
