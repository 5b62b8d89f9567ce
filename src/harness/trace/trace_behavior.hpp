// The lines of a trace that tell what actors do, described once for writing, reading and telling.
#pragma once

#include <optional>
#include <string>

#include "runtime/behavior/event.hpp"

namespace sightline::inline trace {

// All but `pose` are in the order of BehaviorEvent's alternatives.
enum class BehaviorKind : std::uint8_t {
  mode,
  action,
  action_end,
  role,
  hit,
  travel,
  tag,
  archetype,
  pose
};
constexpr auto words_of(BehaviorKind) {
  return std::array<std::string_view, 9>{"mode",   "action", "action_end", "role", "hit",
                                         "travel", "tag",    "archetype",  "pose"};
}

// What a line's kind leaves out keeps its default.
struct BehaviorLine {
  BehaviorKind kind = BehaviorKind::mode;
  std::string name;  // The mode, action, role, tag or archetype; of travel, how it goes.
  std::string was;
  bool flag = false;  // Interrupted, parried or added.
  std::optional<Chooser> by;
  std::optional<Factors> factors;
  std::optional<std::int64_t> damage;
  std::optional<std::int64_t> health;
  std::optional<Point> at;
  std::optional<Point> goal;
  std::optional<Millidegrees> facing;
};

// How much of behaviour a trace holds.
struct BehaviorScope {
  bool decisions = true;  // All that shows what an NPC knows. A client sees outcomes only.
  bool factors = true;
  bool poses = true;

  constexpr bool holds(BehaviorKind kind) const {
    if (kind == BehaviorKind::pose) return poses;
    return decisions || kind == BehaviorKind::action || kind == BehaviorKind::action_end ||
           kind == BehaviorKind::hit;
  }
  // Whom an action is meant for is the actor's primary target, which a client must not learn.
  constexpr bool names_target(BehaviorKind kind) const {
    return kind == BehaviorKind::hit ||
           (decisions && (kind == BehaviorKind::action || kind == BehaviorKind::role));
  }
};

// A name that is null when empty.
template <class Text>
struct OrNull {
  Text& text;
};

// Calls visit(key, member) for the keys after `actor` and `target`, in order.
template <class Line, class Visit>
void visit_line(Line& line, const BehaviorScope& scope, const Visit& visit) {
  switch (line.kind) {
    case BehaviorKind::mode:
    case BehaviorKind::role:
    case BehaviorKind::archetype:
      visit("from", line.was);
      visit("to", line.name);
      break;
    case BehaviorKind::action:
      visit("action", line.name);
      if (scope.decisions) visit("by", line.by);
      if (scope.factors) visit("factors", line.factors);
      break;
    case BehaviorKind::action_end:
      visit("action", line.name);
      visit("interrupted", line.flag);
      break;
    case BehaviorKind::hit:
      visit("action", OrNull<std::remove_reference_t<decltype((line.name))>>{line.name});
      visit("damage", line.damage);
      visit("health", line.health);
      visit("parried", line.flag);
      break;
    case BehaviorKind::travel:
      visit("status", line.name);
      visit("at", line.at);
      visit("goal", line.goal);
      break;
    case BehaviorKind::tag:
      visit("tag", line.name);
      visit("added", line.flag);
      break;
    case BehaviorKind::pose:
      visit("at", line.at);
      visit("facing", line.facing);
      break;
  }
}

// The factors by their keys, the score last.
inline constexpr std::array<std::pair<std::string_view, Billionths Factors::*>, 9> factor_keys{{
    {"weight", &Factors::weight},
    {"distance", &Factors::distance},
    {"angle", &Factors::angle},
    {"health", &Factors::health},
    {"novelty", &Factors::novelty},
    {"chain", &Factors::chain},
    {"runtime", &Factors::runtime},
    {"jitter", &Factors::jitter},
    {"score", &Factors::score},
}};
static_assert(sizeof(Factors) == factor_keys.size() * sizeof(Billionths));

}  // namespace sightline::inline trace
