#include "harness/trace/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

template <class Visit, class... Line>
void visit_behavior_particulars(const Visit& visit, Space space, const Line&... line) {
  const auto as_place = [space](Point at) { return point_text(at, space); };
  const auto as_number = [](std::int64_t number) { return std::to_string(number); };
  visit(
      "was", [](const std::string& text) { return text; },
      (line.was.empty() ? std::nullopt : std::optional(line.was))...);
  visit("by", [](Chooser by) { return std::string(word(by)); }, line.by...);
  for (const auto& [key, factor] : factor_keys) {
    visit(
        key, [](Billionths value) { return decimal_text(value.count, 9); },
        (line.factors ? std::optional(*line.factors.*factor) : std::nullopt)...);
  }
  visit("damage", as_number, line.damage...);
  visit("health left", as_number, line.health...);
  visit("at", as_place, line.at...);
  visit("goal", as_place, line.goal...);
  visit(
      "facing",
      [space](Millidegrees angle) {
        return thousandths_text(yaw_from_facing(angle, space).count) + " deg";
      },
      line.facing...);
}

// Calls visit(label, text, value of each event); `text` turns a value into words.
template <class Visit, class... Event>
void visit_particulars(const Visit& visit, Space space, const Event&... event) {
  if ((event.behavior && ...)) return visit_behavior_particulars(visit, space, *event.behavior...);
  const auto as_place = [space](Point at) { return point_text(at, space); };
  const auto as_length = [space](auto length) {
    return length_text(to_micrometres(length), space);
  };
  const auto as_word = [](auto value) { return std::string(word(value)); };
  const auto as_is = [](const std::string& text) { return text; };
  const auto in = [](std::string_view unit) {
    return [unit](auto value) { return thousandths_text(value.count).append(unit); };
  };
  const auto as_time = [](Nanoseconds time) { return time_text(time); };
  const auto name = [](const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(text);
  };
  visit("was", as_word,
        (event.kind == EventKind::state ? std::optional(event.from) : std::nullopt)...);
  visit("cause", as_is, name(event.cause)...);
  visit("why:", as_word, event.why...);
  visit("from", as_is, name(event.sender)...);
  visit("origin", as_is, name(event.origin)...);
  visit("meter", in(""), event.meter...);
  visit("at", as_place, event.at...);
  visit("by", as_word, event.sense...);
  visit("observed", as_time, event.observed...);
  visit("expires", as_time, event.expires...);
  visit("hop", [](std::int64_t hops) { return std::to_string(hops); }, event.hops...);
  visit("distance", as_length, event.distance...);
  visit("angle", in(" deg"), event.angle...);
}

std::string_view label_for(const TraceEvent& event, std::string_view label) {
  return event.kind == EventKind::state && label == "at" ? "last known" : label;
}

std::string_view verb(const TraceEvent& event) {
  constexpr std::array<std::string_view, 5> on_entering{"no longer knows of", "forgets", "suspects",
                                                        "loses", "detects"};
  switch (event.kind) {
    case EventKind::sight:
      return event.on ? "sees" : "stops seeing";
    case EventKind::heard:
      return "hears";
    case EventKind::touch:
      return event.on ? "touches" : "stops touching";
    case EventKind::damage:
      return event.on ? "is hurt, from hiding, by" : "is hurt by";
    case EventKind::alert_expired:
      return "drops its expired alert about";
    case EventKind::alert:
      return "is alerted to";
    case EventKind::state:
      if (event.from == event.to && !event.own_word.empty()) return "changes its state towards";
      return on_entering[static_cast<std::size_t>(event.to)];
    case EventKind::primary:
      break;
  }
  return event.target.empty() ? "has no primary target" : "picks as primary";
}

std::string behavior_phrase(const BehaviorLine& line, const std::string& target) {
  const auto with = [](std::string_view link, const std::string& name) {
    return name.empty() ? "" : std::string(link) + name;
  };
  switch (line.kind) {
    case BehaviorKind::mode:
      return line.name == "none" ? "leaves its modes" : "enters " + line.name;
    case BehaviorKind::action:
      return "starts " + line.name + with(" against ", target);
    case BehaviorKind::action_end:
      return (line.flag ? "breaks off " : "ends ") + line.name;
    case BehaviorKind::role:
      return (line.name == "none" ? "has no role" : "becomes " + line.name) +
             with(" against ", target);
    case BehaviorKind::hit:
      return (line.flag ? "is parried by " : "hits ") + target + with(" with ", line.name);
    case BehaviorKind::travel: {
      constexpr std::array<std::string_view, all_words<Travel>.size()> phrases{
          "sets out", "arrives", "finds no way", "stops short"};
      return std::string(phrases[static_cast<std::size_t>(*from_word<Travel>(line.name))]);
    }
    case BehaviorKind::tag:
      return (line.flag ? "gains the tag " : "loses the tag ") + line.name;
    case BehaviorKind::archetype:
      return "turns into " + line.name;
    case BehaviorKind::pose:
      break;
  }
  return "moves";
}

Nanoseconds size_of(Nanoseconds shift) {
  return {std::abs(shift.count)};
}

}  // namespace

std::string headline(const TraceEvent& event) {
  if (event.behavior) {
    return (event.observer.empty() ? "the world" : event.observer) + ' ' +
           behavior_phrase(*event.behavior, event.target);
  }
  std::string text = fmt::format("{} {}", event.observer, verb(event));
  if (!event.target.empty()) text.append(" ").append(event.target);
  if (!event.sight.empty()) text += fmt::format(" (sight {})", event.sight);
  if (!event.own_word.empty() && event.own_word != word(event.to))
    text += fmt::format(" ({})", event.own_word);
  return text;
}

std::string particulars(const TraceEvent& event, Space space) {
  std::vector<std::string> parts;
  visit_particulars(
      [&](std::string_view label, const auto& text, const auto& value) {
        if (value) parts.push_back(fmt::format("{} {}", label_for(event, label), text(*value)));
      },
      space, event);
  return join_words(parts);
}

std::string changed_particulars(const TraceEvent& before, const TraceEvent& after, Space space) {
  std::string changes;
  visit_particulars(
      [&](std::string_view label, const auto& text, const auto& was, const auto& is) {
        if (!was || !is || *was == *is) return;
        changes += fmt::format("{}{} {}, not {}", changes.empty() ? "" : "; ",
                               label_for(before, label), text(*is), text(*was));
      },
      space, before, after);
  return changes;
}

std::string describe(const Difference& difference, Space space) {
  const TraceEvent& event = difference.event();
  if (!difference.is_matched()) {
    return fmt::format("{}: {} at {}", difference.after == nullptr ? "missing" : "extra",
                       headline(event), time_text(event.time));
  }
  const Nanoseconds shift = difference.shift();
  if (shift.count == 0) {
    return fmt::format("{} at {}, but differently: {}", headline(event), time_text(event.time),
                       changed_particulars(event, *difference.after, space));
  }
  return fmt::format("{} {} {} (at {}, not {})", headline(event), time_text(size_of(shift)),
                     shift.count > 0 ? "later" : "earlier", time_text(difference.after->time),
                     time_text(event.time));
}

std::vector<std::string> describe_first(const std::vector<Difference>& differences,
                                        std::size_t most, Space space) {
  std::vector<std::string> lines;
  for (const Difference& difference : differences) {
    if (lines.size() == most) {
      lines.push_back(fmt::format("and {} more", differences.size() - most));
      break;
    }
    lines.push_back(describe(difference, space));
  }
  return lines;
}

std::string summarise(const std::vector<Difference>& differences) {
  std::set<std::pair<std::string_view, std::string_view>> changed_pairs;
  const Difference* first_change = nullptr;
  Nanoseconds largest_shift;
  for (const Difference& difference : differences) {
    if (difference.event().kind != EventKind::state) continue;
    largest_shift = std::max(largest_shift, size_of(difference.shift()));
    if (difference.is_matched()) continue;
    changed_pairs.emplace(difference.event().observer, difference.event().target);
    if (first_change == nullptr) first_change = &difference;
  }
  if (first_change != nullptr) {
    return fmt::format("other states for {} ({})", counted(std::ssize(changed_pairs), "pair"),
                       describe(*first_change));
  }
  if (largest_shift.count > 0) return "same states, largest shift " + time_text(largest_shift);
  return "same states at the same times, other differences in " +
         counted(std::ssize(differences), "event");
}

}  // namespace sightline::inline trace
