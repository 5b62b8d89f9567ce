#include "harness/trace/difference.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "harness/trace/phrases.hpp"

namespace sightline::inline trace {
namespace {

using Events = std::span<const TraceEvent* const>;

// The events of one kind about one pair, or one sight of it, in each of the two traces.
using StoryKey = std::tuple<std::string_view, std::string_view, int, std::string_view>;
using Stories = std::map<StoryKey, std::array<std::vector<const TraceEvent*>, 2>>;

Stories split(const Trace& before, const Trace& after, const Allowance& allowance) {
  const bool states_only = std::min(before.detail, after.detail) == Detail::states;
  Stories stories;
  for (const std::size_t side : {0, 1}) {
    for (const TraceEvent& event : (side == 0 ? before : after).events) {
      if ((states_only && event.kind != EventKind::state) || !allowance(event)) continue;
      const std::string_view target =
          event.kind == EventKind::primary ? std::string_view() : event.target;
      stories[{event.observer, target, static_cast<int>(event.kind), event.sight}][side].push_back(
          &event);
    }
  }
  return stories;
}

bool is_pose(const TraceEvent& event) {
  return event.behavior && event.behavior->kind == BehaviorKind::pose;
}

// One story for each actor and kind. Poses are compared tick by tick instead.
void add_behavior(const Trace& before, const Trace& after, Stories& stories) {
  if (!before.scope() || !after.scope()) return;
  for (const std::size_t side : {0, 1}) {
    for (const TraceEvent& event : (side == 0 ? before : after).behavior) {
      if (is_pose(event)) continue;
      const int kind = -1 - static_cast<int>(event.behavior->kind);
      stories[{event.observer, {}, kind, {}}][side].push_back(&event);
    }
  }
}

// An actor that strays differs on every tick from then on, which would bury all else.
void add_first_strays(const Trace& before, const Trace& after,
                      std::vector<Difference>& differences) {
  if (!before.scope() || !after.scope() || !before.scope()->poses || !after.scope()->poses) return;
  std::map<std::pair<Nanoseconds, std::string_view>, Difference> poses;
  for (const TraceEvent& event : before.behavior) {
    if (is_pose(event)) poses[{event.time, event.observer}].before = &event;
  }
  for (const TraceEvent& event : after.behavior) {
    if (is_pose(event)) poses[{event.time, event.observer}].after = &event;
  }
  std::set<std::string_view> strayed;
  for (const auto& [key, pair] : poses) {
    if (pair.is_matched() && changed_particulars(*pair.before, *pair.after).empty()) continue;
    if (strayed.insert(key.second).second) differences.push_back(pair);
  }
}

void sort_by_time(std::vector<Difference>& differences) {
  std::stable_sort(
      differences.begin(), differences.end(),
      [](const Difference& a, const Difference& b) { return a.first().time < b.first().time; });
}

bool alike(const TraceEvent& a, const TraceEvent& b) {
  if (a.behavior &&
      (a.behavior->name != b.behavior->name || a.behavior->flag != b.behavior->flag)) {
    return false;
  }
  if (!a.own_word.empty() && !b.own_word.empty() && a.own_word != b.own_word) return false;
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
std::vector<Difference> line_up(const Stories& stories, const Allowance& allowance,
                                const Differs& differs) {
  std::vector<Difference> differences;
  for (const auto& [key, sides] : stories) {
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
  sort_by_time(differences);
  return differences;
}

bool may_lie_past_end(const Difference& lone, const Trace& before, const Trace& after,
                      Nanoseconds allowed) {
  const Nanoseconds other_end = lone.before != nullptr ? after.end : before.end;
  return other_end - lone.event().time < allowed && allowed.count > 0;
}

}  // namespace

std::vector<Difference> exact_differences(const Trace& before, const Trace& after) {
  const Allowance none = [](const TraceEvent&) { return Nanoseconds{}; };
  Stories stories = split(before, after, none);
  add_behavior(before, after, stories);
  std::vector<Difference> differences = line_up(stories, none, [](const Difference& pair) {
    return !pair.is_matched() || pair.shift().count != 0 ||
           !changed_particulars(*pair.before, *pair.after).empty();
  });
  add_first_strays(before, after, differences);
  sort_by_time(differences);
  return differences;
}

void reduce_to_common_view(Trace& a, Trace& b) {
  if (a.for_client == b.for_client) return;
  Trace& whole = a.for_client ? b : a;
  std::vector<TraceEvent> seen;
  for (const TraceEvent& event : whole.behavior) {
    if (auto kept = within_scope(event, *scope_of(Detail::full, true))) seen.push_back(*kept);
  }
  whole.behavior = std::move(seen);
  whole.events.clear();
}

std::vector<Difference> drift_beyond(const Trace& before, const Trace& after,
                                     const Allowance& allowance) {
  return line_up(split(before, after, allowance), allowance, [&](const Difference& pair) {
    const Nanoseconds allowed = *allowance(pair.event());
    if (pair.is_matched()) return gap(*pair.before, *pair.after) > allowed;
    return !may_lie_past_end(pair, before, after, allowed);
  });
}

std::vector<Difference> unmatched_near_end(const Trace& before, const Trace& after,
                                           const Allowance& allowance) {
  return line_up(split(before, after, allowance), allowance, [&](const Difference& pair) {
    return !pair.is_matched() && may_lie_past_end(pair, before, after, *allowance(pair.event()));
  });
}

std::vector<Difference> line_up_all(const Trace& before, const Trace& after,
                                    const Allowance& allowance) {
  return line_up(split(before, after, allowance), allowance,
                 [](const Difference& /*pair*/) { return true; });
}

}  // namespace sightline::inline trace
