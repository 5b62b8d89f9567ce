// One tick of one NPC, and what can be wrong with it. npc_invariants.hpp keeps count.
#pragma once

#include <optional>
#include <string>

#include "harness/scenario/scenario.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline trace {

struct NpcStep {
  const Scenario* scenario;
  const Simulation* simulation;
  const BehaviorSystem* behavior_system;
  const Behavior* behavior;
  ActorId actor;
  Pose from;
  Pose to;

  const Agent& agent() const { return behavior_system->state().agents[actor]; }
  const Body& body() const { return simulation->state().actors[actor].spec.body; }
  bool moves() const { return in_xz(from.feet) != in_xz(to.feet); }
};

bool has_floor_beneath(const NpcStep& step, Point feet);
// The object on which the step ends.
std::optional<std::uint32_t> object_underfoot(const NpcStep& step);
bool has_floor_within_a_step(const NpcStep& step);

// Each says what is wrong, if anything.
std::optional<std::string> crossed_wall(const NpcStep& step);
std::optional<std::string> left_floor(const NpcStep& step);
std::optional<std::string> crowds_target(const NpcStep& step);
std::optional<std::string> looks_past_target(const NpcStep& step);

// It is on its way somewhere, at some speed, and does not move.
bool marks_time(const NpcStep& step);

}  // namespace sightline::inline trace
