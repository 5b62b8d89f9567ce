// What behaviour reports on a tick, as values. Names are views of the policy's own strings.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "runtime/behavior/body/combat_role.hpp"
#include "runtime/core/actor_id.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline behavior {

inline constexpr std::size_t deepest_graph = 4;

// The active mode of a graph, then that of its subgraph, and so on. The rest are empty.
struct ModePath {
  std::array<std::string_view, deepest_graph> names;

  friend bool operator==(const ModePath&, const ModePath&) = default;

  // "fight/melee"; "none" outside any mode.
  std::string text() const {
    std::string joined(names[0].empty() ? "none" : names[0]);
    for (std::size_t depth = 1; depth < names.size() && !names[depth].empty(); ++depth) {
      joined.append("/").append(names[depth]);
    }
    return joined;
  }
};

// Who chose an action: utility selection, a reaction set, the task manager, or the caller.
enum class Chooser : std::uint8_t { utility, reaction, manager, script };
constexpr auto words_of(Chooser) {
  return std::array<std::string_view, 4>{"utility", "reaction", "manager", "script"};
}

// The score is the product of the others, taken in this order.
struct Factors {
  Billionths weight{billion};
  Billionths distance{billion};
  Billionths angle{billion};
  Billionths health{billion};
  Billionths novelty{billion};
  Billionths chain{billion};
  Billionths runtime{billion};  // Aggression, threat and the game's scorers.
  Billionths jitter{billion};
  Billionths score{billion};
};

// Calls visit(name, factor) for each, the score last.
template <class Visit>
void visit_factors(const Factors& factors, const Visit& visit) {
  visit("weight", factors.weight);
  visit("distance", factors.distance);
  visit("angle", factors.angle);
  visit("health", factors.health);
  visit("novelty", factors.novelty);
  visit("chain", factors.chain);
  visit("runtime", factors.runtime);
  visit("jitter", factors.jitter);
  visit("score", factors.score);
}

// The paths are equal when a mode starts again.
struct ModeChanged {
  ModePath from;
  ModePath to;
  std::size_t kept = 0;  // How many of the outer modes went on, and were not entered anew.
};

struct ActionStarted {
  std::string_view action;
  Chooser by = Chooser::utility;
  Factors factors;
};

struct ActionEnded {
  std::string_view action;
  bool interrupted = false;
};

struct RoleChanged {
  CombatRole from = CombatRole::none;
  CombatRole to = CombatRole::none;
};

// The event's actor struck its target, which senses that as damage on the next tick.
struct HitLanded {
  std::string_view action;  // Empty for a hit that the caller reported.
  std::int64_t damage = 0;
  std::int64_t health = 0;  // What the victim has left. At 0 it is dead.
  bool parried = false;     // Then there is no damage.
};

enum class Travel : std::uint8_t { started, arrived, blocked, stopped };
constexpr auto words_of(Travel) {
  return std::array<std::string_view, 4>{"started", "arrived", "blocked", "stopped"};
}

// A task set out for a place, reached it, found no way there, or gave it up.
struct TravelChanged {
  Travel travel = Travel::started;
  Point at;
  Point goal;
};

// An event without an actor is about a tag of the world.
struct TagChanged {
  std::string_view tag;
  bool added = false;
};

struct ArchetypeSwapped {
  std::string_view from;
  std::string_view to;
};

// A tick's events are sorted by the actor's name, the world first. One actor's are in the order in
// which they happened.
struct BehaviorEvent {
  Ticks tick;
  ActorId actor = nobody;
  ActorId target = nobody;  // Of an action or a role; the victim of a hit.
  std::variant<ModeChanged, ActionStarted, ActionEnded, RoleChanged, HitLanded, TravelChanged,
               TagChanged, ArchetypeSwapped>
      what;
};

}  // namespace sightline::inline behavior
