// A policy's behaviour, as values. keys.hpp says what each key means.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/behavior/action.hpp"
#include "runtime/behavior/body/footwork.hpp"
#include "runtime/behavior/body/position_query.hpp"
#include "runtime/behavior/body/roles.hpp"
#include "runtime/behavior/body/threat.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline behavior {

struct NamedQuery : Definition, PositionQuery {};

// What the archetypes of a policy share. It points into itself, so it stays where it is made.
struct BehaviorLibrary {
  BehaviorLibrary() = default;
  BehaviorLibrary(const BehaviorLibrary&) = delete;
  BehaviorLibrary& operator=(const BehaviorLibrary&) = delete;

  // Each by name.
  std::vector<ModeGraph> graphs;
  std::vector<ActionSet> action_sets;
  std::vector<TaskSet> task_sets;
  std::vector<NamedQuery> queries;
  RoleSettings roles;

  // Gathered by linking. Each name has the place of its first use.
  std::vector<const ActionBase*> actions;
  std::vector<NameRef> becomes;  // Every `become`.
  std::vector<Definition> tags;
  std::vector<Definition> actors;
  std::vector<Definition> custom_conditions;
  std::vector<Definition> custom_scorers;
  std::vector<Definition> custom_tasks;
};

struct RolePlan {
  std::optional<NameRef> actions;
  FootworkPreset preset = FootworkPreset::attacker;
};

struct RolePlans {
  RolePlan attacker;
  RolePlan flanker{.preset = FootworkPreset::flanker};
  RolePlan waiter{.preset = FootworkPreset::waiter};

  const RolePlan& operator[](CombatRole role) const {
    return role == CombatRole::attacker ? attacker : role == CombatRole::flanker ? flanker : waiter;
  }
};

struct Trigger {
  Condition when;
  Effects effects;
};

inline constexpr std::size_t most_triggers = 64;

// One archetype's.
struct Behavior {
  std::shared_ptr<const BehaviorLibrary> library;
  Place place;

  std::optional<NameRef> graph;
  std::optional<NameRef> actions;
  std::optional<NameRef> reactions;
  std::optional<NameRef> task_set;
  std::optional<RolePlans> roles;
  std::vector<Trigger> triggers;
  std::vector<NameRef> tags;
  std::int64_t health = 100;
  Billionths stamina_recovery{billion / 5};
  Billionths aggression = full_share;
  Nanoseconds window = seconds(1);
  FootworkPreset preset = FootworkPreset::attacker;
  MovementSettings movement;
  FootworkPresets footwork;
  ThreatSettings threat;
};

// Null if no archetype has behaviour.
const BehaviorLibrary* behavior_library(const Policy& policy);

}  // namespace sightline::inline behavior
