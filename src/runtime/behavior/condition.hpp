// A question about an NPC's situation. keys.hpp says what each key means.
#pragma once

#include <optional>
#include <vector>

#include "runtime/behavior/event.hpp"
#include "runtime/behavior/names.hpp"
#include "runtime/policy/state.hpp"

namespace sightline::inline behavior {

struct TagTest {
  std::vector<NameRef> any;
  std::vector<NameRef> all;
  std::vector<NameRef> none;
};

// It holds if every key that it states does, so an empty one always holds.
struct Condition {
  std::optional<NameRef> of;
  std::optional<State> aware;
  std::optional<State> state;
  std::optional<Nanoseconds> lost_within;
  std::optional<Millipoints> meter;
  std::optional<bool> sees;
  std::optional<Micrometres> within;
  std::optional<Nanoseconds> in_mode_for;
  std::optional<Billionths> health_below;
  std::optional<Billionths> threat;
  std::optional<CombatRole> role;
  std::optional<bool> group_flees;
  TagTest tags;
  TagTest target_tags;
  TagTest world_tags;
  std::optional<NameRef> custom;
  std::vector<Condition> any;
  std::vector<Condition> none;
};

struct DecisionContext;
struct Extensions;

bool holds(const Condition& condition, const DecisionContext& context, const Extensions& extensions,
           Ticks time_in_mode);

}  // namespace sightline::inline behavior
